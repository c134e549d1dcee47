from bot.ui.store_actions import held_uploads
from bot.ui.store_actions.held_uploads import Held, HeldUploads, Key
from tests.drafts import NOW


def test_a_guild_that_uploads_much_loses_its_own_and_all_lapse(monkeypatch):
    monkeypatch.setattr(held_uploads, "MOST_BYTES", 50)
    uploads, modest = HeldUploads(), Held(NOW, {1: b"x" * 10})
    for guild in (1, 2):
        uploads.put(Key(guild, 1, "a"), modest)
    for size in (1, 20):
        for number in range(20):
            uploads.put(Key(3, 1, f"{size} {number}"), Held(NOW, {1: b"x" * size}))
        assert uploads.take(Key(3, 1, f"{size} 11"), NOW) is None
    assert uploads.take(Key(1, 1, "a"), NOW) == modest
    assert uploads.take(Key(2, 1, "a"), NOW + held_uploads.LIFETIME) is None
