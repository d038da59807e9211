-- The `game` table, and the calls into a script. Every value is checked here before Python sees it.

local guard, globals, host, facts = ...

local MOST_NUMBER = 1e9
local MOST_ANNOUNCED_BYTES = 1200

local show = globals.tostring
local names = {}
local game = { width = facts.width, height = facts.height, mode = facts.mode, round = facts.round }

local function fail(message, ...)
    error(string.format(message, ...), 0)
end

local function quoted(value)
    return type(value) == "string" and "'" .. string.sub(value, 1, 30) .. "'" or show(value)
end

local function is_ordinary(value)
    return type(value) == "number" and value >= -MOST_NUMBER and value <= MOST_NUMBER
end

local function number(value, caller, what)
    if not is_ordinary(value) then
        fail("game.%s needs a number within a billion for %s, not %s", caller, what, quoted(value))
    end
    return value
end

local function cell(x, y, caller)
    return math.floor(number(x, caller, "x") + 0.5), math.floor(number(y, caller, "y") + 0.5)
end

local function id_of(who, caller)
    local id = type(who) == "table" and who.id or who
    return math.type(id) and math.tointeger(id) or fail("game.%s needs a wizard or its id, not %s", caller, quoted(who))
end

local function zone_number(name)
    return facts.zone_numbers[name] or fail("the map has no zone named %s", quoted(name))
end

local function wizard(id)
    if names[id] then
        local alive, team, x, y, health, score = host.wizard(id)
        return { id = id, name = names[id], alive = alive, team = team, x = x, y = y, health = health, score = score }
    end
    return nil
end

function game.wizard(who)
    return wizard(id_of(who, "wizard"))
end

function game.wizards(zone)
    local found = {}
    local ids, id = host.living(zone ~= nil and zone_number(zone) or nil), 0
    while ids ~= 0 do
        if ids & 1 == 1 then
            found[#found + 1] = wizard(id)
        end
        ids, id = ids >> 1, id + 1
    end
    return found
end

function game.zone(name)
    zone_number(name)
    local cells, seen = {}, {}
    for _, zone in ipairs(facts.zones) do
        if zone.name == name then
            for y = zone.y, math.min(zone.y + zone.height, facts.height) - 1 do
                for x = zone.x, math.min(zone.x + zone.width, facts.width) - 1 do
                    if not seen[y * facts.width + x] then
                        seen[y * facts.width + x] = true
                        cells[#cells + 1] = { x = x, y = y }
                    end
                end
            end
        end
    end
    return cells
end

function game.tile(x, y)
    return facts.tile_words[host.tile(cell(x, y, "tile"))]
end

function game.set_tile(x, y, kind)
    x, y = cell(x, y, "set_tile")
    local tile = facts.tile_numbers[kind]
    if not tile then
        fail("%s is not a kind of tile (%s)", quoted(kind), table.concat(facts.tile_words, ", ", 0))
    end
    return host.set_tile(x, y, tile)
end

function game.push(who, dx, dy)
    host.push(id_of(who, "push"), number(dx, "push", "dx"), number(dy, "push", "dy"))
end

function game.heal(who, health)
    host.heal(id_of(who, "heal"), number(health, "heal", "the health"))
end

function game.score(who, points)
    return host.score(id_of(who, "score"), number(points, "score", "the points"))
end

function game.announce(text)
    return host.announce(string.sub(show(text), 1, MOST_ANNOUNCED_BYTES))
end

local function text_of(value)
    return value ~= nil and string.sub(show(value), 1, MOST_ANNOUNCED_BYTES) or nil
end

local function optional_id(who, caller)
    return who ~= nil and id_of(who, caller) or nil
end

function game.highlight(text, who)
    return host.highlight(text_of(text) or "", optional_id(who, "highlight"))
end

function game.show_rules(text)
    host.show_rules(text_of(text) or "")
end

function game.show_line(text)
    host.show_line(text_of(text) or "")
end

function game.show_marker(who, label)
    host.show_marker(id_of(who, "show_marker"), text_of(label))
end

function game.show_zone(name, label, who)
    zone_number(name)
    host.show_zone(name, text_of(label), optional_id(who, "show_zone"))
end

function game.show_meter(label, value, full, who)
    if value ~= nil then
        value, full = number(value, "show_meter", "the value"), number(full, "show_meter", "what fills it")
    end
    host.show_meter(text_of(label) or "", value, value and full, optional_id(who, "show_meter"))
end

function globals.print(...)
    local words = table.pack(...)
    for index = 1, words.n do
        words[index] = show(words[index])
    end
    game.announce(table.concat(words, " "))
end

globals.game = game
math.randomseed(facts.seed)

-- For each function that a script may define, how its arguments are made from what Python sends.
local ARGUMENTS = {
    init = function() end,
    dispose = function() end,
    think = function(tick)
        return tick
    end,
    on_enter = function(id, zone)
        return wizard(id), zone
    end,
    on_leave = function(id, zone)
        return wizard(id), zone
    end,
    on_death = function(id, killer)
        return wizard(id), wizard(killer)
    end,
    on_cast = function(id, spell)
        return wizard(id), spell
    end,
    on_hit = function(id, by, damage)
        return wizard(id), wizard(by), damage
    end,
    choose_spawn = wizard,
    choose_return = wizard,
    choose_winner = function() end,
    choose_bot_goal = wizard,
}

-- A script may have a variable of its own by one of these names, so they are called only if they are functions.
-- The same goes for the questions, which are asked only if `api.defines` says so.
local OPTIONAL = { on_cast = true, on_hit = true }

local function answered(value, hook, what)
    if not is_ordinary(value) then
        fail("%s must return a number within a billion for %s, not %s", hook, what, quoted(value))
    end
    return value
end

local function answered_id(who, hook)
    return answered(type(who) == "table" and who.id or who, hook, "a wizard's id")
end

-- For each function whose answer counts, the numbers that Python gets from what it returns.
local ANSWERS = {
    choose_spawn = function(hook, x, y)
        return answered(x, hook, "x"), answered(y, hook, "y")
    end,
    choose_return = function(hook, seconds)
        return answered(seconds, hook, "the seconds")
    end,
    choose_winner = function(hook, who)
        return answered_id(who, hook)
    end,
    choose_bot_goal = function(hook, x, y, within, enemy)
        x, y = answered(x, hook, "x"), answered(y, hook, "y")
        return x, y, answered(within or 0, hook, "the distance"), answered_id(enemy or -1, hook)
    end,
}

local function pass_on(occasion, first, ...)
    if first and ANSWERS[occasion] then
        host.answer(ANSWERS[occasion](occasion, first, ...))
    end
end

local function load_script(source)
    local chunk, problem = load(source, "=script", "t", globals)
    if not chunk then
        error(problem, 0)
    end
    chunk()
end

local api = {}

function api.introduce(id, name)
    names[id] = name
end

function api.defines(occasion)
    return type(rawget(globals, occasion)) == "function"
end

-- Runs nothing of the script's. Gives whether there is anything to resume.
function api.prepare(occasion, first, second, third)
    if occasion == "load" then
        guard.prepare(function()
            load_script(first)
        end)
        return true
    end
    local handler = rawget(globals, occasion)
    if handler == nil or (OPTIONAL[occasion] and type(handler) ~= "function") then
        return false
    end
    guard.prepare(function()
        if type(handler) ~= "function" then
            fail("%s must be a function, not a %s", occasion, type(handler))
        end
        pass_on(occasion, handler(ARGUMENTS[occasion](first, second, third)))
    end)
    return true
end

return api
