-- The calls into a script: what each of its functions is given, and what is made of its answer.

local guard, values, globals, describe, host = ...

local wizard, thing = describe.wizard, describe.thing
local number, point, optional = values.number, values.point, values.optional

local function nothing() end

local function wizard_and(id, detail)
    return wizard(id), detail
end

-- For each function that a script may define, how its arguments are made from what Python sends.
local ARGUMENTS = {
    init = nothing,
    dispose = nothing,
    think = function(tick)
        return tick
    end,
    on_spawn = wizard,
    on_quit = wizard,
    on_enter = wizard_and,
    on_leave = wizard_and,
    on_cast = wizard_and,
    on_death = function(id, killer)
        return wizard(id), wizard(killer)
    end,
    on_hit = function(id, by, damage)
        return wizard(id), wizard(by), damage
    end,
    on_touch = function(id, touched)
        return wizard(id), thing(touched)
    end,
    on_thing_enter = function(id, zone)
        return thing(id), zone
    end,
    on_thing_lost = thing,
    choose_spawn = wizard,
    choose_return = wizard,
    choose_winner = nothing,
    choose_bot_goal = wizard,
}

-- These names were always reserved. A script may have a variable of its own by any other, which is left alone.
local RESERVED = { init = true, dispose = true, think = true, on_enter = true, on_leave = true, on_death = true }

-- For each function whose answer counts, the values that Python gets from what it returns.
local ANSWERS = {
    choose_spawn = function(asker, x, y)
        return point(x, y, asker)
    end,
    choose_return = function(asker, seconds)
        return number(seconds, asker, "the seconds")
    end,
    choose_winner = function(asker, side)
        return values.side(side, asker)
    end,
    choose_bot_goal = function(asker, x, y, within, attack)
        local goal = type(x) == "table" and x or { x = x, y = y, within = within, attack = attack or nil }
        local to_x, to_y
        x, y = nil, nil
        if goal.x ~= nil or goal.y ~= nil then
            x, y = point(goal.x, goal.y, asker)
        end
        if goal.kick ~= nil then
            to_x, to_y = number(goal.to_x, asker, "to_x"), number(goal.to_y, asker, "to_y")
        end
        within, attack = number(goal.within or 0, asker, "the distance"), optional(values.wizard, goal.attack, asker)
        return x, y, within, attack, goal.flee and true or false, optional(values.thing, goal.kick, asker), to_x, to_y
    end,
}

local function pass_on(occasion, first, ...)
    if first and ANSWERS[occasion] then
        host.answer(ANSWERS[occasion](occasion .. " must return", first, ...))
    end
end

local hooks = {}

function hooks.defines(occasion)
    return type(rawget(globals, occasion)) == "function"
end

-- Runs nothing of the script's. Gives whether there is anything to resume.
function hooks.prepare(occasion, first, second, third)
    if occasion == "load" then
        guard.prepare(function()
            local chunk, problem = load(first, "=script", "b", globals)
            if not chunk then
                error(problem, 0)
            end
            chunk()
        end)
        return true
    end
    local handler = rawget(globals, occasion)
    if handler == nil or not (RESERVED[occasion] or type(handler) == "function") then
        return false
    end
    guard.prepare(function()
        if type(handler) ~= "function" then
            values.fail("%s must be a function, not a %s", occasion, type(handler))
        end
        pass_on(occasion, handler(ARGUMENTS[occasion](first, second, third)))
    end)
    return true
end

return hooks
