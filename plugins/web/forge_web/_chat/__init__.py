"""Chat: `/` and `/chat/...`."""

from litestar import Router

from forge_web._chat import actions, files, managing, pages

router = Router(
    "/",
    route_handlers=[
        pages.new_chat,
        pages.chat_page,
        pages.chat_updates,
        pages.chat_list,
        pages.sign_in_to_server,
        actions.router,
        managing.rename_chat,
        managing.share_chat,
        managing.archive_chat,
        managing.delete_chat,
        managing.fork_chat,
        files.download_attachment,
        files.whole_result,
        files.whole_arguments,
        files.sandbox_files,
    ],
)
