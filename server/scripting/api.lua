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

local function number(value, caller, what)
    if type(value) ~= "number" or value ~= value or value < -MOST_NUMBER or value > MOST_NUMBER then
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
}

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

-- Runs nothing of the script's. Gives whether there is anything to resume.
function api.prepare(occasion, first, second)
    if occasion == "load" then
        guard.prepare(function()
            load_script(first)
        end)
        return true
    end
    local handler = rawget(globals, occasion)
    if handler == nil then
        return false
    end
    guard.prepare(function()
        if type(handler) ~= "function" then
            fail("%s must be a function, not a %s", occasion, type(handler))
        end
        handler(ARGUMENTS[occasion](first, second))
    end)
    return true
end

return api
