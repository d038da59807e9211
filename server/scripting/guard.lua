-- Runs one job at a time in a coroutine, and stops it when a limit is reached.
-- Only the coroutine has the hook, and its stack is still there to read after any error, even one of memory.

local ask_seconds_left = ...

-- One instruction on a long string can take milliseconds, so the clock must be read often. But reading it is a system
-- call, which costs more than the ten instructions. A script that holds little memory has no long string, so each check
-- counts what the script holds, and the clock is read when that adds up.
local STEPS_A_CHECK = 10
local KB_A_READING, LEAST_KB = 400, 50
local OUT_OF_MEMORY = "not enough memory"

local clock = os.clock
local guard = {}
local job, failure, limit, steps_left, alarm
local own_kb, counted_kb = 0, 0

local function stop(reached)
    limit = limit or reached
    error(limit, 0)
end

-- os.clock counts every thread of the process (on Windows, wall time), so it can only be early. It says when to ask.
local function check()
    steps_left = steps_left - STEPS_A_CHECK
    if limit or steps_left < 0 then
        stop("steps")
    end
    counted_kb = counted_kb + math.max(LEAST_KB, collectgarbage("count") - own_kb)
    if counted_kb < KB_A_READING then
        return
    end
    counted_kb = 0
    if clock() >= alarm then
        local seconds = ask_seconds_left()
        if seconds <= 0 then
            stop("time")
        end
        alarm = clock() + seconds
    end
end

local function after_pcall(ok, ...)
    if not ok then
        local problem = ...
        if problem == OUT_OF_MEMORY then
            stop("memory")
        elseif type(problem) == "userdata" then
            error(problem) -- A Python exception, which a script must never hold.
        end
        -- With the C stack nearly full, calling the hook is itself the error, so the hook cannot be relied on here.
        check()
    end
    return ok, ...
end

-- Catches a script's own errors, and none of the limits.
function guard.pcall(...)
    return after_pcall(pcall(...))
end

-- Once the sandbox is built, and before the script is loaded.
function guard.note_own_memory()
    own_kb = collectgarbage("count")
end

function guard.prepare(work)
    job = coroutine.create(work)
    debug.sethook(job, check, "", STEPS_A_CHECK)
end

function guard.resume(steps, seconds)
    steps_left, alarm = steps, clock() + seconds
    local finished, problem = coroutine.resume(job)
    failure = problem
    return finished, steps_left
end

local function line_reached()
    for level = 0, 30 do
        local frame = debug.getinfo(job, level, "Sl")
        if frame and frame.source == "=script" then
            return frame.currentline
        end
    end
    return nil
end

-- Gives the limit that was reached or else the error's message, and the line of the script.
function guard.diagnose()
    if type(failure) == "userdata" then
        error(failure)
    elseif limit or failure == OUT_OF_MEMORY then
        return limit or "memory", nil, line_reached()
    elseif type(failure) ~= "string" then
        return nil, "error() was given a " .. type(failure) .. " and no message", line_reached()
    end
    local message = string.sub(failure, 1, 1000)
    local line, rest = string.match(message, "^script:(%d%d?%d?%d?%d?): (.*)")
    return nil, rest or string.gsub(message, "^sandbox:%d+: ", ""), tonumber(line) or line_reached()
end

return guard
