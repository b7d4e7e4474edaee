"""Discord and Slack on loopback, for the real discord.py and slack-bolt clients to talk to.

    async with DiscordStandIn() as chat:                  # or SlackStandIn()
        adapter = await chat.connect(commands)            # started; closed when the block ends
        await chat.type("ann", "new qeshm")
        hint = await chat.type("ann", "hint")
        await adapter.close()
        await chat.connect(commands)                      # a restart: posts, ids and buttons all remain
        await chat.press("ann", hint, 0)
        await chat.until(lambda: "Turn 2" in chat.channel().text)

Users and channels are names, and exist once named. The channel defaults to "table"; None is the user's direct
messages with the bot. `chat.user("ann")` and `chat.address("table")` give the `User` and `Channel` that the bot sees.

What a user does. Each returns the private answer, once the adapter has finished giving it. What goes through an
outbox may come later: drain the outbox, or use `until`.

    await chat.type(user, text, channel="table")    /nw TEXT; on Discord, /nw order TEXT
    await chat.paste(user, "/nw ...")               as the client reads it: on Discord, words need an option's name
    await chat.write(user, text)                    a plain direct message; returns what reached the inbox meanwhile
    await chat.write(user, text, chat.file_host.add(name, data))    the same with files; `slash` takes one as a value
    await chat.press(user, posts, label or index)   a button on the newest of those posts that has it
    await chat.pick(user, posts, label or index)    likewise, from a menu

What arrived, as `Posts`: a tuple of `Post`, oldest first. Both have `text` (as read: no markup, mentions as @name),
`pings`, `files`, `buttons`, `choices` and `codes` (the code spans). On Slack, files are a post of their own, and those
of a private answer are in the inbox.

    chat.channel(name="table")    what everyone sees
    chat.inbox(user)              direct messages
    chat.private(user)            direct messages and private answers together

Who can read. A channel is open to all until it has a set of readers, which may change at any time.

    chat.readers["bunker"] = {"ann"}    a private channel; on Discord, "table/side" would be a private thread
    del chat.readers["bunker"]          public again

On Discord a reader may also be a role: `chat.roles` has the members of "managers", "administrators" and "moderators",
who manage threads. The user "owner" owns each server, and `chat.strangers` are in none.

What can go wrong.

    chat.managers, chat.blocked   sets of users: who manages channels, who takes no direct messages
    chat.barred                   the set of channels where the bot may not post
    chat.deleted, chat.archived   sets of channels; an archived one is locked too
    chat.left                     the numbers of the servers or workspaces that have removed the bot
    chat.fail(step, how, ...)     the next request of one kind fails: `world.Step` lists them
    await chat.redeliver()        the last request arrives again
    await chat.reconnect()        the platform asks for a new connection
    await chat.drop()             the socket breaks without a word; returns once the bot is back
    await chat.revoke()           the tokens stop working, until `chat.renew()`

A request that breaks a platform's limit is refused as the platform would refuse it, and is added to
`chat.violations`, which must be empty when the block ends. Rates are not metered, so that a game takes seconds:
`fail` supplies the 429s. What users type is not limited.

Discord adds `slash` and `suggest` for typed options, and `commands`, the registered tree; a channel named
"table/side" is a thread, and "table@2" is in a second server.
`chat.unjoined` holds the private threads that the bot is not in, and `chat.app_permissions` what it may do in a
channel. Commands from a server in `chat.left` are those of an install without the `bot` scope. `chat.api.public` is the
Public Bot switch, and `chat.api.nonces.clear()` is the passing of a few minutes.

Slack takes `workspaces=2`; a user or channel named "bob@2" is in the second. To build an
adapter some other way, use `chat.token` on Discord and `chat.tokens` on Slack.

Importing this package points both libraries away from the live services for the rest of the process. One stand-in
of each platform can be open at a time, on the adapter's own event loop.
"""

from tests.standins.chat import StandIn
from tests.standins.discord.chat import DiscordStandIn
from tests.standins.posts import Post, Posts
from tests.standins.slack.chat import SlackStandIn

__all__ = ["DiscordStandIn", "Post", "Posts", "SlackStandIn", "StandIn"]
