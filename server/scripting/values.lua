-- Checks what a script hands over, and turns it into what Python may see: numbers, booleans, strings and nil.
-- `asker` begins a complaint, as in "game.push needs" or "choose_spawn must return".

local globals, facts = ...

local MOST_NUMBER = 1e9
local MOST_TEXT_BYTES = 1200

local show = globals.tostring
local values = {}

local function fail(message, ...)
    error(string.format(message, ...), 0)
end

local function quoted(value)
    return type(value) == "string" and "'" .. string.sub(value, 1, 30) .. "'" or show(value)
end

values.fail, values.quoted = fail, quoted

function values.number(value, asker, what)
    if not (type(value) == "number" and value >= -MOST_NUMBER and value <= MOST_NUMBER) then
        fail("%s a number within a billion for %s, not %s", asker, what, quoted(value))
    end
    return value
end

function values.point(x, y, asker)
    return values.number(x, asker, "x"), values.number(y, asker, "y")
end

function values.text(value)
    return value ~= nil and string.sub(show(value), 1, MOST_TEXT_BYTES) or nil
end

local function id_of(it, asker, what)
    local id = type(it) == "table" and it.id or it
    return math.type(id) and math.tointeger(id) or fail("%s a %s or its id, not %s", asker, what, quoted(it))
end

function values.wizard(who, asker)
    return id_of(who, asker, "wizard")
end

function values.thing(it, asker)
    if type(it) == "table" and it.kind == nil then
        fail("%s a thing or its id, not a wizard or any other table", asker)
    end
    return id_of(it, asker, "thing")
end

-- A word's place in one of the lists of facts, from 0.
function values.one_of(word, words, what)
    for place, known in ipairs(words) do
        if word == known then
            return place - 1
        end
    end
    fail("%s is not %s (%s)", quoted(word), what, table.concat(words, ", "))
end

-- A wizard or a team's name, as one number. See sides.py.
function values.side(who, asker)
    if type(who) == "string" then
        return facts.first_team_side + values.one_of(who, facts.team_names, "a team")
    end
    local id = values.wizard(who, asker)
    return id < facts.first_team_side and id or -1
end

function values.zone(name)
    return facts.zone_numbers[name] or fail("the map has no zone named %s", quoted(name))
end

-- Gives nil for nil, and checks anything else.
function values.optional(check, value, ...)
    if value ~= nil then
        return check(value, ...)
    end
    return nil
end

return values
