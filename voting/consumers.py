from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer

from curation.actions.bookkeeping import live_group
from curation.models import Membership


class CallConsumer(AsyncJsonWebsocketConsumer):
    """Tells a member's page that the call has changed. The page then fetches itself afresh, past the usual checks,
    so the socket carries nothing that could be secret."""

    group = ""

    async def connect(self) -> None:
        if call_id := await self.members_call():
            self.group = live_group(call_id)
            await self.channel_layer.group_add(self.group, self.channel_name)
            await self.accept()
            await self.send_json({"topic": "call"})
        else:
            await self.close()

    async def disconnect(self, code: int) -> None:
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        """Pages only listen."""

    async def changed(self, event: dict[str, Any]) -> None:
        if await self.members_call():
            await self.send_json({"topic": event.get("topic", "call")})
        else:
            await self.close()

    @database_sync_to_async
    def members_call(self) -> int | None:
        user, slug = self.scope["user"], self.scope["url_route"]["kwargs"]["slug"]
        if not user or not user.is_authenticated:
            return None
        members = Membership.objects.active().filter(user_id=user.pk, call__slug=slug)
        return members.values_list("call", flat=True).first()
