from client.practice.coach import Coach, practice_plan
from maps import file
from shared.sim.inputs import Input
from tests.seeded_network import Network


def test_following_the_coach_finishes_the_practice_within_a_minute():
    plan = practice_plan()
    network = Network([file.parse(plan.maps[0].encode())], settings={"bots": plan.room.bots}, dummies=plan.dummies)
    player, coach, lessons = network.join(), Coach(), []

    def pupil():
        frame = player.frames[-1]
        coach.update(player.game, frame)
        if coach.lesson not in lessons:
            lessons.append(coach.lesson)
        me, dummy = frame.wizards.get(0), frame.wizards.get(1)
        if me and dummy:
            home = 10.5 - me.x, 7.5 - me.y
            player.intent = {
                "move": Input.of((0, 1) if network.now % 1 < 0.5 else (0, -1)),
                "shoot": Input.of(home, (dummy.x - me.x, dummy.y - me.y), buttons=1),
                "push": Input.of(home, (dummy.x - me.x, dummy.y - me.y), buttons=1),
                "wade": Input.of((0, 1)),
                "blink": Input.of((0, 0.3), home, buttons=0b10),
                "done": Input(),
            }[coach.lesson]

    network.every(1 / 60, pupil)
    network.run_until(lambda: coach.lesson == "done", seconds=60)
    assert lessons == ["move", "shoot", "push", "wade", "blink", "done"]
    assert player.game.room.phase == "warmup"
