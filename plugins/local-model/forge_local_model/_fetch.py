"""The child that gets a model from Hugging Face. It answers with the path of a GGUF file.

It is a process, not a thread, because a download or a conversion in a thread cannot be cancelled.
"""

import re
import signal
import sys
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub import errors

from forge_local_model._child import JobFailed, work
from forge_local_model._convert import CHECKPOINT_FILES, convert
from forge_local_model._progress import ProgressBar
from forge_local_model._sources import Checkpoint, cache_folder

# Four or five bits a weight lose little and fit in a laptop's memory.
_PREFERRED_QUANTIZATIONS = ("q4_k_m", "q4_k_s", "q4_0", "q5_k_m", "q5_k_s", "q6_k", "q8_0")
_SHARD = re.compile(r"-(?P<number>\d{5})-of-(?P<count>\d{5})\.gguf$")


def fetch(repo: str, file: str | None = None, revision: str = "main", quantization: str | None = None) -> str:
    try:
        if quantization:
            return str(_build(Checkpoint(repo, revision, quantization)))
        return str(_download_gguf(repo, file or _recall_or_choose(repo)))
    except Exception as error:
        raise JobFailed(_explain(error, repo, file)) from error


def _build(checkpoint: Checkpoint) -> Path:
    files = [_download(checkpoint.repo, name, checkpoint.revision) for name in CHECKPOINT_FILES]
    try:
        convert(files[0].parent, checkpoint.gguf_path, checkpoint.quantization)
    except OSError as error:  # numpy reports a full disk without an errno
        raise JobFailed(_explain_storage(error, checkpoint.repo)) from error
    return checkpoint.gguf_path


def _download_gguf(repo: str, file: str) -> Path:
    """llama.cpp opens a split model by its first part, and finds the others beside it."""
    shard = _SHARD.search(file)
    if not shard:
        return _download(repo, file)
    stem, count = file[: shard.start()], shard["count"]
    parts = [_download(repo, f"{stem}-{number:05}-of-{count}.gguf") for number in range(1, int(count) + 1)]
    return parts[0]


def _download(repo: str, file: str, revision: str = "main") -> Path:
    cached = hub.try_to_load_from_cache(repo, file, revision=revision)
    if isinstance(cached, str):
        return Path(cached)
    return Path(hub.hf_hub_download(repo, file, revision=revision, tqdm_class=ProgressBar))


def _recall_or_choose(repo: str) -> str:
    """The choice is kept, so that the name needs no network and means the same file next time."""
    note = cache_folder() / "choices" / repo
    if note.exists() and (file := note.read_text("utf-8")):
        return file
    file = _choose_gguf(repo, hub.list_repo_files(repo))
    note.parent.mkdir(parents=True, exist_ok=True)
    note.write_text(file, "utf-8")
    return file


def _choose_gguf(repo: str, files: list[str]) -> str:
    models = sorted(filter(_opens_a_model, files))
    if not models:
        raise JobFailed(f"{repo} holds no GGUF file. Name a repository that does; many end in '-GGUF'.")
    if len(models) == 1:
        return models[0]
    for quantization in _PREFERRED_QUANTIZATIONS:
        matches = [model for model in models if quantization in model.lower()]
        if len(matches) == 1:
            return matches[0]
        if matches:
            break
    choices = "".join(f"\n  {repo}/{model}" for model in models)
    raise JobFailed(f"{repo} holds several models. Name one of them:{choices}")


def _opens_a_model(file: str) -> bool:
    shard = _SHARD.search(file)
    is_later_part = shard is not None and int(shard["number"]) > 1
    return file.endswith(".gguf") and "mmproj" not in file.lower() and not is_later_part


def _explain(error: BaseException, repo: str, file: str | None) -> str:
    # The hub client reports a refusal and a lost connection alike as "not in the cache".
    if isinstance(error, errors.LocalEntryNotFoundError) and error.__cause__:
        error = error.__cause__
    status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else None
    page = f"{hub.constants.ENDPOINT}/{repo}"
    if isinstance(error, JobFailed):
        return str(error)
    if isinstance(error, errors.GatedRepoError) or status == 403:
        return f"Hugging Face refuses access to {repo}. Ask for access at {page}, then set HF_TOKEN."
    if isinstance(error, errors.RepositoryNotFoundError) or status == 401:
        return f"Hugging Face has no repository {repo}. Check the name; if it is private, set HF_TOKEN."
    if status == 404:
        return f"Hugging Face has no {f'{repo}/{file}' if file else repo}. Check the name at {page}."
    if isinstance(error, errors.OfflineModeIsEnabled):
        return f"{repo} is not downloaded yet, and HF_HUB_OFFLINE is set. Unset it for the first run."
    if isinstance(error, OSError) and error.errno:
        return _explain_storage(error, repo)
    return (
        f"Cannot download {repo} from {hub.constants.ENDPOINT} ({type(error).__name__}: {error}). "
        "Check the network connection and try again; only a model's first run needs it."
    )


def _explain_storage(error: OSError, repo: str) -> str:
    return (
        f"Cannot store {repo} ({error}). Check that {hub.constants.HF_HUB_CACHE} and {cache_folder()} "
        "are writable and the disk is not full, or move them with HF_HOME and FORGE_MODEL_CACHE."
    )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # unwinding removes partial files
    work(fetch)
