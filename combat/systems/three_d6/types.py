"""The shared generic classes, with this system's own types filled in."""

from typing import TypeAlias

from combat.board.forms import actions
from combat.encounters import visibility
from combat.rules.three_d6 import State, Tables
from combat.rules.three_d6.state import Fighter

VisibleFight: TypeAlias = visibility.VisibleFight[State, Fighter, Tables]
ActionForm: TypeAlias = actions.ActionForm[State, Fighter, Tables]
CheckForm: TypeAlias = actions.CheckForm[State, Fighter, Tables]
HealthForm: TypeAlias = actions.HealthForm[State, Fighter, Tables]
