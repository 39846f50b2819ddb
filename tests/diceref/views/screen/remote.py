"""A page without a browser: what it is shown and offered, and its taps."""

from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from diceref.views.screen.remote import controls_for
from diceref.views.screen.scene import RECENT_ENTRIES, Moment
from diceref.views.screen.showing import showing_of
from tests.diceref.views.screen.party import TRIO


class Remote:
    def __init__(self, plan, house=None):
        self.evening = Evening(Setup(plan, house or House()))
        self.reply = self.evening.open()

    @property
    def moment(self):
        entries = self.evening.conversation.history.entries if self.evening.conversation else []
        recent = tuple(entries[-RECENT_ENTRIES:])
        return Moment(self.reply, self.evening.revision, recent, self.reply.said, self.evening.context())

    @property
    def controls(self):
        return self.offered(None)

    def offered(self, player):
        controls = controls_for(self.moment, showing_of(self.moment, self.evening.house.regulars).undoes)
        return {control.name: control for control in controls if control.is_for(player)}

    def tap(self, name, *values, by=None):
        self.evening.inbox.put(self.offered(by)[name].tap(values, self.evening.revision, by))
        self.reply = self.evening.take()


def after(game, *lines, players=TRIO, **plan):
    remote = Remote(Plan(game, players, **plan))
    for line in lines:
        remote.reply = remote.evening.read(line)
    return remote
