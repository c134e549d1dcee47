"""Discord on loopback: HTTP and a gateway, in real time, with the rules that SimCord does not have."""

import asyncio
import json
import time
from collections import deque
from dataclasses import dataclass, field
from itertools import count

import discord
from aiohttp import web

DEADLINE = 3  # seconds
REQUESTS_A_SECOND = 50
APPLICATION, GUILD, GAME, CHAT, GM, PLAYER, ROLE, THREAD, PRIVATE_THREAD = range(10**17, 10**17 + 9)
EVERYONE = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
EPHEMERAL = 64
REPLY, DEFER = 4, 5


def size(node):
    """What Discord counts toward the 8000 characters of a command."""
    choices = sum(len(choice["name"]) + len(str(choice["value"])) for choice in node.get("choices", ()))
    return len(node["name"]) + len(node["description"]) + choices + sum(map(size, node.get("options", ())))


def fits(node):
    options = node.get("options", ())
    texts = 1 <= len(node["name"]) <= 32 and 1 <= len(node["description"]) <= 100
    return texts and len(options) <= 25 and len(node.get("choices", ())) <= 25 and all(map(fits, options))


def _json(body, status=200):
    # The library reads JSON only under this very header.
    return web.Response(body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"})


def _error(status, code):
    return _json({"code": code, "message": f"Error {code}"}, status)


def _user(user_id):
    return {"id": str(user_id), "username": "name", "discriminator": "0", "avatar": None}


def _member(user_id, roles=()):
    return {"user": _user(user_id), "roles": list(map(str, roles)), "joined_at": None, "flags": 0}


def _role(role_id, mentionable=False):
    return {"id": str(role_id), "name": "role", "permissions": "0", "mentionable": mentionable}


def _thread(thread_id):
    """A thread under the game channel."""
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    thread = {"id": str(thread_id), "type": 12 if thread_id == PRIVATE_THREAD else 11, "name": "thread"}
    thread |= {"parent_id": str(GAME), "owner_id": str(GM), "message_count": 0, "member_count": 1}
    return thread | {"thread_metadata": state}


def _channel(channel_id, hidden=False):
    """A channel or a thread. One that the bot cannot view has a single overwrite, which denies everyone."""
    if channel_id in (THREAD, PRIVATE_THREAD):
        return _thread(channel_id)
    denial = {"id": str(GUILD), "type": 0, "allow": "0", "deny": str(discord.Permissions.view_channel.flag)}
    overwrites = [denial] if hidden else []
    return {"id": str(channel_id), "type": 0, "name": "channel", "position": 0, "permission_overwrites": overwrites}


class Role(int):
    """A role's id, as the value of an option."""


@dataclass
class Call:
    """An interaction, and what has come of it."""

    channel: int
    made: float
    responses: list = field(default_factory=list)  # the types of those that were accepted
    message: dict | None = None
    refused: int = 0

    @property
    def text(self):
        return "\n".join(self.message["embeds"][0].get(key, "") for key in ("title", "description"))

    @property
    def private(self):
        return bool(self.message["flags"] & EPHEMERAL)

    @property
    def controls(self):
        return [control for row in self.message["components"] for control in row["components"]]

    @property
    def has_card(self):
        return bool(self.message and self.message["embeds"])


class StandIn:
    def __init__(self):
        self.clock_error = 0  # the seconds by which the bot's clock is ahead
        self.upload_seconds = 0
        self.lose_next_receipt = False  # take a response, and then answer 502
        self.has_bot = True  # or else the server has installed only the commands
        self.other_guilds = []  # that the bot is in; nobody acts in them
        self.roles = {}  # by user
        self.too_fast = 0  # requests that were answered with a 429
        self._recent_requests = deque()
        self.commands = []
        self.messages = []
        self.close_code = None
        self._calls, self._uploads, self._nonces = {}, {}, {}
        self._numbers, self._sequence = count(1), count(1)
        self._socket = None
        self._ready = False

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20, middlewares=[self._rate_limit])
        original = "/api/webhooks/{application}/{token}/messages/@original"
        app.add_routes(
            [
                web.get("/gateway/", self._gateway),
                web.get("/api/gateway/bot", self._gateway_address),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/applications/{application}/commands", self._commands),
                web.put("/api/applications/{application}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.get(original, self._original),
                web.patch(original, self._original),
                web.post("/api/webhooks/{application}/{token}", self._follow_up),
                web.post("/api/channels/{channel}/messages", self._post),
                web.get("/api/channels/{channel}/thread-members/{user}", self._thread_member),
                web.get("/files/{name}", self._download),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    # What a test does

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def connected(self):
        await self.until(lambda: self._ready, 60)

    async def slash(self, user, command, *, channel=GAME, late=0, **options):
        """Waits for the card, or until a response has been refused. A file is given as its name and content."""
        data = {"id": "1", "type": 1, "resolved": {"attachments": {}}}
        data["options"] = [self._option(name, value, data["resolved"]) for name, value in options.items()]
        data["name"], *inner = command.split()
        for name in reversed(inner):
            data["options"] = [{"type": 1, "name": name, "options": data["options"]}]
        return await self._interact(user, channel, late, {"type": 2, "data": data})

    async def press(self, user, call, label, *, late=0):
        custom_id = next(button["custom_id"] for button in call.controls if button.get("label", "").startswith(label))
        payload = {"type": 3, "data": {"custom_id": custom_id, "component_type": 2}, "message": call.message}
        return await self._interact(user, call.channel, late, payload)

    async def hide_from_the_bot(self, channel):
        await self._dispatch("CHANNEL_UPDATE", _channel(channel, hidden=True) | {"guild_id": str(GUILD)})

    async def make_mentionable(self):
        await self._dispatch("GUILD_ROLE_UPDATE", {"guild_id": str(GUILD), "role": _role(ROLE, mentionable=True)})

    async def lose_the_session(self):
        """The bot must identify again, and is told of nothing that happened meanwhile."""
        await self._socket.send_json({"op": 9, "d": False})

    def titles(self, channel=GAME):
        """Of the public cards."""
        public = (m for m in self.messages if m["channel_id"] == str(channel) and not m["flags"] & EPHEMERAL)
        return [message["embeds"][0]["title"] for message in public]

    def content_of(self, attachment):
        return self._uploads[attachment["id"]]

    def _option(self, name, value, resolved):
        if isinstance(value, Role):
            resolved["roles"] = {str(value): _role(value)}
            return {"name": name, "type": 8, "value": str(value)}
        if not isinstance(value, tuple):
            return {"name": name, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
        attachment = self._attachment(*value)
        resolved["attachments"][attachment["id"]] = attachment
        return {"name": name, "type": 11, "value": attachment["id"]}

    async def _interact(self, user, channel, late, payload):
        token = self._snowflake(late)
        call = self._calls[token] = Call(channel, time.monotonic() - late)
        permissions = EVERYONE | discord.Permissions(manage_guild=user == GM)
        await self._dispatch(
            "INTERACTION_CREATE",
            {
                "id": token,
                "token": token,
                "application_id": str(APPLICATION),
                "version": 1,
                "guild_id": str(GUILD),
                "channel": _channel(channel),
                "member": _member(user, self.roles.get(user, ())) | {"permissions": str(permissions.value)},
                "app_permissions": str(EVERYONE.value),
                "attachment_size_limit": 10 * 2**20,
                **payload,
            },
        )
        await self.until(lambda: call.has_card or call.refused)
        return call

    # The gateway

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            match frame.json()["op"]:
                case 1:
                    await socket.send_json({"op": 11})
                case 2:
                    await self._greet()
        if socket is self._socket:
            self.close_code, self._ready = socket.close_code, False
        return socket

    async def _greet(self):
        guilds = [GUILD] * self.has_bot + self.other_guilds
        await self._dispatch(
            "READY",
            {
                "user": _user(APPLICATION),
                "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
                "session_id": "session",
                "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway/",
                "shard": [0, 1],
            },
        )
        for guild_id in guilds:
            everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYONE.value)}
            contents = {"roles": [everyone, _role(ROLE)], "channels": [_channel(GAME), _channel(CHAT)]}
            guild = {"id": str(guild_id), "name": "Server", "unavailable": False, "members": [_member(APPLICATION)]}
            await self._dispatch("GUILD_CREATE", guild | contents)
        self._ready = True

    # HTTP

    @web.middleware
    async def _rate_limit(self, request, handler):
        """The global limit, over any span of one second. The answers to interactions lie outside it."""
        if request.path.startswith("/api/") and "token" not in request.match_info:
            recent, now = self._recent_requests, time.monotonic()
            while recent and recent[0] <= now - 1:
                recent.popleft()
            if len(recent) >= REQUESTS_A_SECOND:
                self.too_fast += 1
                refusal = _json({"message": "Too fast", "retry_after": recent[0] + 1 - now, "global": True}, 429)
                refusal.headers["Via"] = "1.1 google"  # without which the library takes it for a ban
                return refusal
            recent.append(now)
        return await handler(request)

    async def _thread_member(self, request):
        member = {"id": request.match_info["channel"], "user_id": request.match_info["user"], "flags": 0}
        return _json(member | {"join_timestamp": "2026-01-01T00:00:00+00:00"})

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": f"ws://127.0.0.1:{self.port}/gateway/", "shards": 1, "session_start_limit": limit})

    async def _me(self, request):
        return _json(_user(APPLICATION))

    async def _application(self, request):
        about = {"id": str(APPLICATION), "name": "Sellsword", "description": "", "icon": None, "verify_key": ""}
        return _json(about | {"bot_public": False, "bot_require_code_grant": False, "owner": _user(GM)})

    async def _commands(self, request):
        return _json(self.commands)

    async def _sync(self, request):
        commands = await request.json()
        if len(commands) > 100 or not all(size(command) <= 8000 and fits(command) for command in commands):
            return _error(400, 50035)
        self.commands = [c | {"id": self._snowflake(), "application_id": str(APPLICATION)} for c in commands]
        return _json(self.commands)

    async def _callback(self, request):
        call, (body, files) = self._calls[request.match_info["token"]], await self._read(request)
        if call.responses:
            return _error(400, 40060)
        if time.monotonic() - call.made > DEADLINE:
            call.refused += 1
            return _error(404, 10062)
        call.responses.append(body["type"])
        call.message = self._message(call.channel, body.get("data") or {}, files)
        if self.lose_next_receipt:
            self.lose_next_receipt = False
            return web.Response(status=502)
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _original(self, request):
        call = self._calls[request.match_info["token"]]
        if not call.message:
            return _error(404, 10015)
        if request.method == "PATCH":
            body, files = await self._read(request)
            call.message.update({key: body[key] for key in ("embeds", "components") if key in body}, attachments=files)
        return _json(call.message)

    async def _follow_up(self, request):
        call = self._calls[request.match_info["token"]]
        return _json(self._message(call.channel, *await self._read(request))) if call.message else _error(404, 10015)

    async def _post(self, request):
        if not self.has_bot:
            return _error(403, 50001)
        body, files = await self._read(request)
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = self._message(request.match_info["channel"], body, files)
        return _json(self._nonces[body["nonce"]])

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["name"]])

    async def _read(self, request):
        """The JSON and the files."""
        if request.content_type == "application/json":
            return await request.json(), []
        form = await request.post()
        files = [self._attachment(f.filename, f.file.read()) for f in form.values() if isinstance(f, web.FileField)]
        await asyncio.sleep(self.upload_seconds * bool(files))
        return json.loads(form["payload_json"]), files

    def _snowflake(self, ago=0):
        milliseconds = int((time.time() - self.clock_error - ago) * 1000) - discord.utils.DISCORD_EPOCH
        return str(milliseconds << 22 | next(self._numbers))

    def _attachment(self, name, content):
        self._uploads[number := self._snowflake()] = content
        url = f"http://127.0.0.1:{self.port}/files/{number}"
        return {"id": number, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def _message(self, channel, body, files):
        message = {"id": self._snowflake(), "channel_id": str(channel), "author": _user(APPLICATION), "type": 0}
        message |= {"content": "", "embeds": [], "components": [], "flags": 0, "attachments": files}
        message |= {key: body[key] for key in ("content", "embeds", "components", "flags") if body.get(key)}
        self.messages.append(message)
        return message
