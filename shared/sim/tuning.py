"""The numbers behind movement, the ground and the shop, each with the range that a host may set it to."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Share = Annotated[float, Field(ge=0, le=1)]
Coins = Annotated[int, Field(ge=0, le=500)]
Decay = Annotated[float, Field(ge=0.5, le=20)]


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Tuning(Table):
    walk_tiles_per_s: Annotated[float, Field(ge=1, le=12)]
    off_floor_walk_share: Share
    chilled_walk_share: Share
    push_decay_per_s: Decay
    ice_decay_share: Annotated[float, Field(ge=0.1, le=1)]
    push_growth: Annotated[float, Field(ge=0, le=4)]
    wall_bounce_share: Share
    pass_on_share: Share
    lava_damage_per_s: Annotated[float, Field(ge=1, le=200)]
    void_damage_per_s: Annotated[float, Field(ge=1, le=200)]
    kill_credit_s: Annotated[float, Field(ge=0, le=60)]


class Gold(Table):
    to_start: Coins
    a_round: Coins
    a_kill: Coins
    most_for_kills: Coins
    spell_price: Coins
    upgrade_price: Coins
