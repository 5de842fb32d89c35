"""Check this phone: page/check.js tries each thing, and this words what it found."""

from dataclasses import dataclass, field

from wellplayed_pwa.core import Answer, RequestContext, Routes, Screen
from wellplayed_pwa.storage.resilient import ResilientStore
from wellplayed_pwa.storage.store import StorageFailed

routes = Routes()

# For each trial, what each outcome means. Those that begin with "ok" are passes.
_TRIALS = {
    "start": ("Start-up", {"ok": "Ready in {} seconds."}),
    "storage": (
        "Storage",
        {
            "ok": "It saves, with {} MB free. The browser may clear it to make space.",
            "ok_kept": "It saves, with {} MB free, and the browser has agreed to keep it.",
            "ok_unmeasured": "It saves.",
            "unsaved": "Nothing is being saved. It may be full, or this may be a private window.",
        },
    ),
    "offline": (
        "Offline",
        {
            "ok": "The app is on this phone.",
            "lacking": "Files that it starts from are missing: {}. Open it once with a signal.",
            "absent": "The app is not on this phone. That needs https, and one whole download.",
        },
    ),
    "sound": (
        "Sound",
        {
            "ok": "A chime was played. If you heard none, check the volume and the silent switch.",
            "stuck": "The browser would not play a sound.",
        },
    ),
    "narrator": (
        "Narrator",
        {"ok": "It spoke. Voices: {}.", "silent": "It could not speak. Voices: {}."},
    ),
    "microphone": (
        "Microphone",
        {
            "ok": "It hears. Loudest: {}% of full.",
            "silent": "It opens, but gives only silence.",
            "refused": "It is blocked.",
            "missing": "None was found.",
            "busy": "It could not be opened. Another app may be using it.",
        },
    ),
    "recogniser": (
        "Voice control",
        {
            "ok": "The speech model loads in {} seconds.",
            "absent": "The speech model is not on this phone. Get it in Settings, Voice.",
        },
    ),
    "awake": (
        "Screen",
        {
            "ok": "It can be kept awake.",
            "absent": "It cannot be kept awake here. A battery saver may be the reason.",
        },
    ),
    "sharing": (
        "Sharing",
        {
            "ok": "Links and files can be shared.",
            "ok_links": "Links can be shared, and files are downloaded.",
            "absent": "There is no share sheet, so links are copied.",
        },
    ),
}
_PROBE = "check"


@dataclass(frozen=True)
class Finding:
    label: str
    text: str
    passed: bool


@dataclass
class _Check:
    findings: dict[str, Finding] = field(default_factory=dict)


@routes.screen("/check")
async def show(context: RequestContext, check: _Check) -> Answer:
    if context.path != "/check":
        check.findings.clear()
    findings = [check.findings[trial] for trial in _TRIALS if trial in check.findings]
    values = {"findings": findings, "report": _report(context, findings)}
    return Screen("screens/settings/phone_check.html", values)


@routes.signal("/check/<trial>")
async def note(trial: str, context: RequestContext, store: ResilientStore, check: _Check) -> None:
    if trial not in _TRIALS:
        return
    label, meanings = _TRIALS[trial]
    outcome = context.form.get("outcome", "")
    if trial == "storage" and not await _saves(store):
        outcome = "unsaved"
    text = meanings.get(outcome, "It failed: {}.").format(context.form.get("figure", ""))
    check.findings[trial] = Finding(label, text, outcome.startswith("ok"))


async def _saves(store: ResilientStore) -> bool:
    try:
        await store.direct.write({_PROBE: _PROBE})
        saved = await store.direct.get(_PROBE)
        await store.direct.write({_PROBE: None})
    except StorageFailed:
        return False
    return saved == _PROBE


def _report(context: RequestContext, findings: list[Finding]) -> str:
    """Not the address, nor the names of microphones or voices: any of them can name a person."""
    device = context.device
    where = "installed" if device.get("install") == "installed" else "in the browser"
    lines = (f"{'+' if each.passed else '-'} {each.label}: {each.text}" for each in findings)
    return "\n".join(
        [f"Well Played {device.get('build')}, {where}", device.get("agent", ""), *lines]
    )
