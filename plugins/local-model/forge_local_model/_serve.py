"""The child that serves one GGUF file with llama.cpp. It answers with its address."""

import xllamacpp  # type: ignore[import-untyped]

from forge_local_model._child import JobFailed, work

_PROMPT_CACHE_MIB = 1024

_serving: list[object] = []  # a server stops when it is collected


def serve(path: str, api_key: str, context_size: int, chat_template: str, threads: int | None) -> str:
    params = xllamacpp.CommonParams()
    params.model.path = path
    params.n_ctx = context_size
    params.chat_template = chat_template
    params.cache_ram_mib = _PROMPT_CACHE_MIB
    if threads:
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [api_key]
    params.cors_origins = ""
    params.cors_origins_explicit = True
    params.ui = params.endpoint_slots = False
    try:
        server = xllamacpp.Server(params)
    except RuntimeError as error:
        raise JobFailed(str(error)) from error
    _serving.append(server)
    return str(server.listening_address)


if __name__ == "__main__":
    work(serve)
