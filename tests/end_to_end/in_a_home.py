"""What test_invites.py runs inside a namespace, where no command would do."""

import json
import sys

from client.online.session import Session
from maps import catalog, file
from server.invites.forwarder import settle_on_nearest
from shared.net.loop import run
from shared.net.tunnel import open_endpoint
from shared.wire.local import Hosting, LocalPlan, local_room
from shared.wire.messages import Hello
from shared.wire.relay import chosen_relay
from tests.end_to_end.conftest import wait_for


def host():
    """A game as the menu hosts it, less the window. It answers each line with a line of JSON."""
    plan = LocalPlan(
        maps=[file.dump(catalog.playable("brink")).decode()],
        room=local_room(bots=0),
        hosting=Hosting(name="Ann's game"),
    )
    session = Session(plan, Hello(name="Ann"))
    wait_for(lambda: session.link and session.link.welcome)
    hosted = session.local_server
    for line in sys.stdin:
        if line == "invite\n":
            hosted.ask_for_invite(chosen_relay("off"), new=False)
            print(json.dumps(wait_for(hosted.take_invite).invite), flush=True)
        else:
            print(json.dumps([knock.address for knock in hosted.knocks]), flush=True)


async def settle(urls):
    async with open_endpoint(urls, None) as endpoint:
        nearest = await settle_on_nearest(endpoint, urls)
        print(json.dumps({"on": nearest, "still_known": [url for url in urls if await endpoint.remove_relay(url)]}))


if __name__ == "__main__":
    host() if sys.argv[1] == "host" else run(settle(sys.argv[2:]))
