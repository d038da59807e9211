-- The part of Lua's standard library that a script gets.
--
-- The hook cannot interrupt a C function. So one is let through only if its time is bounded by the size of what it is
-- given, and whatever loops as far as a number says is written here in Lua. That includes `#list`, which a table of
-- sixty keys can make 2^60. Nothing may show an address or the order of a hash, which differ from run to run.

local guard = ...

local MOST_TEXT_BYTES = 10000
local MOST_SOUGHT_BYTES = 100
local MOST_VALUES = 200

local function fail(message, ...)
    error(string.format(message, ...), 0)
end

local function expect(kind, value, caller)
    if type(value) ~= kind then
        fail("%s needs a %s, not %s", caller, kind, type(value))
    end
end

-- Reading one of the names is an error that says so, where nil would only puzzle.
local function withholding(names, prefix, allowed)
    local withheld = {}
    for name in string.gmatch(names, "%S+") do
        withheld[name] = true
    end
    return setmetatable(allowed, {
        __index = function(_, name)
            if withheld[name] then
                fail("%s%s is not available to map scripts", prefix, name)
            end
        end,
    })
end

local function only(names, from)
    local chosen = {}
    for name in string.gmatch(names, "%S+") do
        chosen[name] = from[name]
    end
    return chosen
end

-- Text

local function show(value)
    local kind = type(value)
    return (kind == "table" or kind == "function") and kind or tostring(value)
end

local function short(text, caller)
    if type(text) == "string" and #text > MOST_TEXT_BYTES then
        fail("%s takes at most %d bytes of text", caller, MOST_TEXT_BYTES)
    end
    return text
end

local strings = only("char len sub", string)

for name, convert in pairs(only("byte lower reverse upper", string)) do
    strings[name] = function(text, ...)
        return convert(short(text, "string." .. name), ...)
    end
end

function strings.rep(text, count, separator)
    expect("number", count, "string.rep")
    if count > MOST_TEXT_BYTES or count * (#show(text) + #show(separator or "")) > MOST_TEXT_BYTES then
        fail("string.rep makes at most %d bytes or copies", MOST_TEXT_BYTES)
    end
    return string.rep(text, count, separator)
end

function strings.find(text, sought, start, plain)
    expect("string", sought, "string.find")
    if #sought > MOST_SOUGHT_BYTES then
        fail("string.find looks for at most %d bytes", MOST_SOUGHT_BYTES)
    elseif not plain and string.find(sought, "[%^$*+?.([%%-]") then
        fail("patterns are not available to map scripts; for plain text, write find(text, sought, 1, true)")
    end
    return string.find(short(text, "string.find"), sought, start, true)
end

function strings.format(layout, ...)
    expect("string", layout, "string.format")
    for conversion in string.gmatch(short(layout, "string.format"), "%%[^%a%%]*(.?)") do
        if conversion == "p" or conversion == "q" then
            fail("string.format has no %%%s in map scripts", conversion)
        end
    end
    local values = table.pack(...)
    for index = 1, values.n do
        if type(values[index]) ~= "number" then
            values[index] = short(show(values[index]), "string.format")
        end
    end
    return string.format(layout, table.unpack(values, 1, values.n))
end

withholding("dump gmatch gsub match pack packsize unpack", "string.", strings)

-- Lists

local lists = only("pack", table)

local function place_in(list, place, last, caller)
    if math.type(place) == nil or place % 1 ~= 0 or place < 1 or place > last then
        fail("%s was given the position %s in a list of %d", caller, show(place), #list)
    end
end

function lists.insert(list, ...)
    expect("table", list, "table.insert")
    local last = #list + 1
    local place, value = ...
    if select("#", ...) < 2 then
        place, value = last, place
    end
    place_in(list, place, last, "table.insert")
    for index = last, place + 1, -1 do
        list[index] = list[index - 1]
    end
    list[place] = value
end

function lists.remove(list, place)
    expect("table", list, "table.remove")
    local last = #list
    place = place or last
    if place ~= last then
        place_in(list, place, last + 1, "table.remove")
    end
    local removed = list[place]
    for index = place, last - 1 do
        list[index] = list[index + 1]
    end
    list[math.max(place, last)] = nil
    return removed
end

function lists.concat(list, separator, first, last)
    expect("table", list, "table.concat")
    local pieces = {}
    for index = first or 1, last or #list do
        local kind = type(list[index])
        if kind ~= "string" and kind ~= "number" then
            fail("table.concat found a %s at position %s", kind, index)
        end
        pieces[#pieces + 1] = tostring(list[index])
    end
    return table.concat(pieces, separator)
end

function lists.unpack(list, first, last)
    expect("table", list, "table.unpack")
    first, last = first or 1, last or #list
    if last + 0.0 - first >= MOST_VALUES then
        fail("table.unpack gives at most %d values", MOST_VALUES)
    end
    return table.unpack(list, first, last)
end

local function less(a, b)
    return a < b
end

-- A merge sort, which keeps equal items in order. Lua's own picks its pivots by the clock.
local function sort(list, before)
    expect("table", list, "table.sort")
    before = before or less
    local count, left_run, width = #list, {}, 1
    while width < count do
        for start = 0, count - width - 1, 2 * width do
            for index = 1, width do
                left_run[index] = list[start + index]
            end
            local left, right, last = 1, start + width + 1, math.min(start + 2 * width, count)
            while left <= width do
                local place = right - width + left - 1
                if right <= last and before(list[right], left_run[left]) then
                    list[place], right = list[right], right + 1
                else
                    list[place], left = left_run[left], left + 1
                end
            end
        end
        width = 2 * width
    end
end

lists.sort = sort
withholding("move", "table.", lists)

-- Keys in order

local RANKS = { number = 1, string = 2, boolean = 3 }

local function rank(key)
    return RANKS[type(key)] or fail("a %s as a key has no order; use a number or a string, such as an id", type(key))
end

local function key_before(a, b)
    local rank_a, rank_b = rank(a), rank(b)
    if rank_a ~= rank_b then
        return rank_a < rank_b
    elseif rank_a == RANKS.boolean then
        return b and not a
    end
    return a < b
end

local function ordered_pairs(entries)
    expect("table", entries, "pairs")
    local keys, reached = {}, 0
    for key in next, entries do
        rank(key)
        keys[#keys + 1] = key
    end
    sort(keys, key_before)
    return function()
        while reached < #keys do
            reached = reached + 1
            local value = rawget(entries, keys[reached])
            if value ~= nil then
                return keys[reached], value
            end
        end
    end
end

local function ordered_next(entries, after)
    expect("table", entries, "next")
    local least
    for key in next, entries do
        if (after == nil or key_before(after, key)) and (least == nil or key_before(key, least)) then
            least = key
        end
    end
    if least == nil then
        return nil
    end
    return least, entries[least]
end

-- The globals

local numbers = only(
    [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi rad random sin sqrt
    tan tointeger type]],
    math
)

local library = only("assert error ipairs select type", _G)
library.math = withholding("randomseed", "math.", numbers)
library.string, library.table = strings, lists
library.pairs, library.next, library.pcall, library.tostring = ordered_pairs, ordered_next, guard.pcall, show

function library.tonumber(text, base)
    return tonumber(short(text, "tonumber"), base)
end

-- Every string leads here, so the sandbox's own code always writes string.sub(text), never text:sub().
getmetatable("").__index = strings

-- Without metatables there are no finalisers, which run with hooks off, and no weak tables, which show the collector.
return withholding(
    [[_G collectgarbage coroutine debug dofile getmetatable io load loadfile loadstring os package python rawequal
    rawget rawlen rawset require setmetatable utf8 warn xpcall]],
    "",
    library
)
