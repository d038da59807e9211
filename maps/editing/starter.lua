-- This map's script, in Lua. Save this file, then press F5 in the map editor to try it.
-- An error shows in the playtest's chat, with its line. All that a script can do is in docs/scripting.md.

-- Once for the warm-up, and once for each round.
function init()
    game.announce("The script is running.")
end

-- 60 times a second.
function think(tick)
    -- for _, wizard in ipairs(game.wizards("zone")) do
    --     game.heal(wizard, 5 / 60)
    -- end
end

-- When a wizard comes into a rectangle that was drawn with the Zone tool. `zone` is its name.
function on_enter(wizard, zone)
    -- game.push(wizard, 0, -4)
    -- game.set_tile(wizard.x, wizard.y, "ice")
end

-- `killer` is nil if nobody gets the credit.
function on_death(wizard, killer)
    -- if killer then game.score(killer, 1) end
end
