-- The spring heals. Every ten seconds it throws its bathers out, and boils for two.
local found = false

local function fill(kind)
    for _, cell in ipairs(game.zone("spring")) do
        game.set_tile(cell.x, cell.y, kind)
    end
end

function init()
    game.announce("The spring heals, until it boils.")
end

function on_enter(wizard, zone)
    if not found and game.score(wizard, 3) then
        found = true
        game.announce(wizard.name .. " found the " .. zone .. ": 3 points.")
    end
end

function think(tick)
    local erupting = tick % 600 == 480
    for _, wizard in ipairs(game.wizards("spring")) do
        game.heal(wizard, 5 / 60)
        if erupting then
            local angle = math.random() * 2 * math.pi
            game.push(wizard, 4 * math.cos(angle), 4 * math.sin(angle))
        end
    end
    if erupting then
        fill("lava")
    elseif tick % 600 == 0 then
        fill("ice")
    end
end
-- typed later
