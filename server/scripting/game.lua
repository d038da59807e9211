-- The `game` table. Every value goes through values.lua before Python sees it.

local values, globals, host, facts, names = ...

local number, point, text, optional = values.number, values.point, values.text, values.optional
local show, ordered_pairs = globals.tostring, globals.pairs
local game = { width = facts.width, height = facts.height, mode = facts.mode, round = facts.round, teams = {} }

for team = 1, facts.team_count do
    game.teams[team] = facts.team_names[team]
end

-- Wizards

local function wizard(id)
    if not names[id] then
        return nil
    end
    local alive, team, x, y, health, score = host.wizard(id)
    local found = { id = id, name = names[id], alive = alive, team = team, x = x, y = y, health = health, score = score }
    found.team_name = facts.team_count > 0 and facts.team_names[team + 1] or nil
    return found
end

function game.wizard(who)
    return wizard(values.wizard(who, "game.wizard needs"))
end

function game.wizards(zone)
    local found = {}
    local ids, id = host.living(optional(values.zone, zone)), 0
    while ids ~= 0 do
        if ids & 1 == 1 then
            found[#found + 1] = wizard(id)
        end
        ids, id = ids >> 1, id + 1
    end
    return found
end

function game.push(who, dx, dy)
    local asker = "game.push needs"
    host.push(values.wizard(who, asker), number(dx, asker, "dx"), number(dy, asker, "dy"))
end

function game.heal(who, health)
    local asker = "game.heal needs"
    host.heal(values.wizard(who, asker), number(health, asker, "the health"))
end

function game.teleport(who, x, y)
    local asker = "game.teleport needs"
    return host.teleport(values.wizard(who, asker), point(x, y, asker))
end

local function list_of(value, asker, what)
    return type(value) == "table" and value or values.fail("%s a table of %s, not %s", asker, what, values.quoted(value))
end

function game.set_stats(who, stats)
    local asker, factors = "game.set_stats needs", {}
    for place = 1, #facts.stat_names do
        factors[place] = 1
    end
    for name, factor in ordered_pairs(optional(list_of, stats, asker, "stats") or {}) do
        factors[values.one_of(name, facts.stat_names, "a stat") + 1] = number(factor, asker, name)
    end
    host.set_stats(values.wizard(who, asker), table.unpack(factors))
end

function game.set_spells(who, keys, level)
    local asker, chosen = "game.set_spells needs", {}
    if keys == nil then
        return host.free_spells(values.wizard(who, asker))
    end
    for place, key in ipairs(list_of(keys, asker, "spells")) do
        if place > facts.slot_count then
            values.fail("%s at most %d spells", asker, facts.slot_count)
        end
        chosen[place] = facts.spell_numbers[key] or values.fail("there is no spell named %s", values.quoted(key))
    end
    host.set_spells(values.wizard(who, asker), optional(number, level, asker, "the level") or 1, table.unpack(chosen))
end

function game.spells(who)
    local keys = {}
    for place, spell in ipairs({ host.spells(values.wizard(who, "game.spells needs")) }) do
        keys[place] = facts.spell_keys[spell + 1]
    end
    return keys
end

-- The island

function game.zone(name)
    values.zone(name)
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

function game.middle(name)
    return host.middle(values.zone(name))
end

local function cell(x, y, asker)
    x, y = point(x, y, asker)
    return math.floor(x + 0.5), math.floor(y + 0.5)
end

function game.tile(x, y)
    return facts.tile_words[host.tile(cell(x, y, "game.tile needs")) + 1]
end

function game.set_tile(x, y, kind)
    x, y = cell(x, y, "game.set_tile needs")
    return host.set_tile(x, y, values.one_of(kind, facts.tile_words, "a kind of tile"))
end

-- Things

local function thing(id)
    local kind, x, y, vx, vy, carrier, kicker = host.thing(id)
    if not kind then
        return nil
    end
    kind = facts.thing_kinds[kind + 1]
    return { id = id, kind = kind, x = x, y = y, vx = vx, vy = vy, carrier = carrier, kicker = kicker }
end

function game.thing(it)
    return thing(values.thing(it, "game.thing needs"))
end

function game.things()
    local found, id = {}, host.thing_after(0)
    while id do
        found[#found + 1] = thing(id)
        id = host.thing_after(id)
    end
    return found
end

function game.make(kind, x, y)
    local id = host.make(values.one_of(kind, facts.thing_kinds, "a kind of thing"), point(x, y, "game.make needs"))
    return id and thing(id)
end

function game.move(it, x, y, vx, vy)
    local asker = "game.move needs"
    x, y = point(x, y, asker)
    vx, vy = optional(number, vx, asker, "vx") or 0, optional(number, vy, asker, "vy") or 0
    return host.move(values.thing(it, asker), x, y, vx, vy)
end

function game.carry(it, who)
    local asker = "game.carry needs"
    return host.carry(values.thing(it, asker), optional(values.wizard, who, asker))
end

function game.remove(it)
    host.remove(values.thing(it, "game.remove needs"))
end

-- The round

function game.score(side, points)
    local asker = "game.score needs"
    return host.score(values.side(side, asker), number(points, asker, "the points"))
end

function game.points(side)
    return host.points(values.side(side, "game.points needs"))
end

function game.clock()
    return host.clock()
end

function game.set_clock(seconds)
    return host.set_clock(number(seconds, "game.set_clock needs", "the seconds"))
end

function game.restart(seconds)
    return host.restart(optional(number, seconds, "game.restart needs", "the seconds") or 0)
end

-- What players see

function game.announce(words)
    return host.announce(text(words) or "nil")
end

function game.highlight(words, side)
    return host.highlight(text(words) or "", optional(values.side, side, "game.highlight needs"))
end

function game.celebrate(words, x, y, side)
    local asker = "game.celebrate needs"
    return host.highlight(text(words) or "", optional(values.side, side, asker), point(x, y, asker))
end

function game.show_rules(words)
    host.show_rules(text(words) or "")
end

function game.show_line(words)
    host.show_line(text(words) or "")
end

function game.show_marker(who, label)
    host.show_marker(values.wizard(who, "game.show_marker needs"), text(label))
end

function game.show_thing(it, label, side)
    local asker = "game.show_thing needs"
    host.show_thing(values.thing(it, asker), text(label), optional(values.side, side, asker))
end

function game.show_way(who, label, x, y)
    local asker = "game.show_way needs"
    if label ~= nil then
        x, y = point(x, y, asker)
    end
    host.show_way(values.wizard(who, asker), text(label), label ~= nil and x, label ~= nil and y)
end

function game.show_zone(name, label, side)
    values.zone(name)
    host.show_zone(name, text(label), optional(values.side, side, "game.show_zone needs"))
end

function game.show_meter(label, value, full, side)
    local asker = "game.show_meter needs"
    if value ~= nil then
        value, full = number(value, asker, "the value"), number(full, asker, "what fills it")
    end
    host.show_meter(text(label) or "", value, value and full, optional(values.side, side, asker))
end

function globals.print(...)
    local words = table.pack(...)
    for index = 1, words.n do
        words[index] = show(words[index])
    end
    host.announce(text(table.concat(words, " ")))
end

globals.game = game
math.randomseed(facts.seed)

-- The script can spoil its own `game`, so the hooks are given these.
return { wizard = wizard, thing = thing }
