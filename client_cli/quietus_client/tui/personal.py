"""What a person does about themselves on a server: links that are their own, and erasure."""

from textual.dom import DOMNode

from quietus_client.access import identity
from quietus_client.sdk.client import Client
from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Page, confirm
from quietus_client.tui.styled_text import ASH, lines, styled
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link


async def show_link(node: DOMNode, title: str, link: Link | None) -> None:
    node.app.copy_to_clipboard(styled(str(link)).plain)
    note = "Copied, if your terminal allows it. If not, hold shift and select it."
    page = Page(title, lines(["", (str(link), "bold"), "", (note, ASH)]))
    page.add_class("bare")
    await node.app.push_screen_wait(page)


async def show_recovery_link(node: DOMNode, client: Client) -> None:
    title = "Recovery link: keep it somewhere private. Whoever has it is you."
    await show_link(node, title, identity.recovery_link(client))


async def erase(node: DOMNode, client: Client) -> None:
    if await confirm(node, identity.ERASURE, "Erase me"):
        # The server sends an erased player away, which closes the table's screen and its tasks.
        node.app.run_worker(_erase(node, client))


async def _erase(node: DOMNode, client: Client) -> None:
    app = node.app
    try:
        app.exit(await identity.erase(client))
    except (RequestError, OSError) as error:
        tasks.complain(app, str(error))
