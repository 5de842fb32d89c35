"""Voice in Chromium: how soon the screen answers, and whether grammars leak."""

import argparse
import os
import random
import re
import statistics
import tempfile
import zipfile
from pathlib import Path

from playwright.sync_api import TimeoutError as Unanswered
from playwright.sync_api import sync_playwright

from tests.browser import playing, talking
from tests.browser.phone import Phone
from tests.engine.tables import seats
from tests.helpers import speech_model
from tests.helpers.serving import FileServer, export
from tests.voice.listening import menu_of
from wellplayed_engine import Match, Setup, calories, years
from wellplayed_voice.games.years.hearing import rank_words
from wellplayed_voice.hearing.listener import Listener

VOICES = ("flite-rms", "flite-slt", "flite-awb")
MODEL_SETTINGS = "conf/model.conf"
NOTE_NEXT_SCENE = """() => {
  room.answered = room.signed = undefined;
  const watcher = new MutationObserver(() => {
    if (document.body.dataset.hearing === "ended") {
      requestAnimationFrame(() => { room.signed ??= performance.now(); });
    }
    if (document.querySelector("#app").dataset.scene === scene) return;
    watcher.disconnect();
    requestAnimationFrame(() => { room.answered = performance.now(); });
  });
  const { scene } = document.querySelector("#app").dataset;
  watcher.observe(document.body, { subtree: true, attributes: true });
}"""
LISTEN_AS_STOCK = """async (grammar) => {
  const at = (path) => new URL(`${document.documentElement.dataset.build}/${path}`, location).href;
  const { Recogniser } = await import(at("js/voice/recogniser.js"));
  const { Microphone } = await import(at("js/voice/microphone.js"));
  const vosk = await Recogniser.load(new URL("voice/stock.zip", location).href);
  const note = () => { room.answered = performance.now(); };
  let queue = Promise.resolve();
  const hear = async (block) => {
    const [reply] = await vosk.decode({ grammar, sound: [block], finish: false });
    grammar = null;
    if (JSON.parse(reply).text) requestAnimationFrame(note);
  };
  new Microphone("", (block) => { queue = queue.then(() => hear(block)); }, () => {});
}"""
CHANGE_GRAMMARS = """async ([grammars, count, model]) => {
  const { build } = document.documentElement.dataset;
  const { Recogniser } = await import(`./${build}/js/voice/recogniser.js`);
  room.vosk ??= await Recogniser.load(new URL(model, location).href);
  for (let made = 0; made < count; made++) {
    const grammar = grammars[made % grammars.length];
    await room.vosk.decode({ grammar, sound: [new Float32Array(1600)], finish: true });
  }
}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("latency", "memory"))
    parser.add_argument("--phrases", type=int, default=21)
    parser.add_argument("--changes", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        site = export(Path(temporary, "site"), "--voice-model", speech_model.model_folder())
        host = FileServer(site).start()
        phone = Phone(playwright, Path(temporary, "profile"), host.url, scripts=[talking.AUDIO])
        try:
            talking.get_model(phone.open().wait_until_installed())
            talking.listen(phone).tap("Narrator")
            if options.only != "latency":
                early, late = megabytes(phone.relaunch(), options.changes)
                print(f"The page's process after 10 grammar changes: {early:.0f} MB")
                print(f"  after {options.changes:,}: {late:.0f} MB")
                print(f"  ratio {late / early:.2f} (target: 1.1 or less)", flush=True)
            if options.only != "memory":
                print("End of speech to the screen's answer")
                times = latencies(talking.listen(phone.open("/")), options.phrases)
                signed = median_latency("the first sign", [sign for sign, _ in times])
                tuned = median_latency("the move", [move for _, move in times])
                add_stock_model(site)
                phone.open("/").tap("Settings")
                stock = median_latency("stock", stock_latencies(phone, options.phrases))
                print(f"  first sign {signed / stock:.2f}×")
                print(f"  move {tuned / stock:.2f}×")
        finally:
            phone.close()
            host.stop()


def add_stock_model(site):
    """The same model, with the configuration that it is published with."""
    ours, path = speech_model.phone_model().archive, "voice/stock.zip"
    stock = (speech_model.model_folder() / MODEL_SETTINGS).read_bytes()
    with zipfile.ZipFile(ours) as tuned, zipfile.ZipFile(site / path, "w") as archive:
        for name in tuned.namelist():
            archive.writestr(name, stock if name.endswith(MODEL_SETTINGS) else tuned.read(name))


def median_latency(label, times):
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    heard = f"{len(times)} heard, load {os.getloadavg()[0]:.1f}"
    print(f"  {label}: median {median:.0f} ms, p90 {slow:.0f} ms, {heard}", flush=True)
    return median


def latencies(phone, count):
    """Milliseconds from a phrase's last sample to the sign that it is over, and to its move."""
    page = phone.page
    playing.start(phone, "Healthy", names=["Sam", "Ana"])
    phone.tap("Skip the talk")
    times = []
    for number in range(count):
        moves = page.locator("[name=command][value*=target]").evaluate_all(
            "(buttons) => buttons.map((button) => JSON.parse(button.value).value)"
        )
        colour, rank = moves[number % len(moves)].split()
        page.evaluate(NOTE_NEXT_SCENE)
        phrase = f"{colour} {rank_words(int(rank))[0]}"
        ended = talking.utter(phone, phrase, after=1.5, voice=VOICES[number % len(VOICES)])
        try:
            answered = page.wait_for_function("() => room.answered", timeout=5000, polling=200)
        except Unanswered:
            continue
        times.append((page.evaluate("room.signed") - ended, answered.json_value() - ended))
        phone.tap("Menu").tap("Undo")
    return times


def stock_latencies(phone, count):
    """The same, for Vosk alone, which then decides for itself when speech has ended."""
    phone.page.evaluate(LISTEN_AS_STOCK, real_grammars()[0])
    times = []
    for number in range(count):
        phone.page.evaluate("room.answered = undefined")
        phrase, voice = f"black {rank_words(number % 13 + 1)[0]}", VOICES[number % len(VOICES)]
        ended = talking.utter(phone, phrase, after=1.5, voice=voice)
        times.append(phone.page.wait_for_function("() => room.answered").json_value() - ended)
    return times


def megabytes(phone, count):
    """The page's resident memory after 10 changes of grammar, and after `count`."""
    grammars = real_grammars()
    print(f"Changing among {len(grammars)} grammars from real games", flush=True)
    phone.tap("Settings")

    def after(changes):
        model = f"voice/{speech_model.phone_model().archive.name}"
        phone.page.evaluate(CHANGE_GRAMMARS, [grammars, changes, model])
        phone.page.wait_for_timeout(20_000)
        phone.context.new_cdp_session(phone.page).send("HeapProfiler.collectGarbage")
        pages = [process["id"] for process in phone.processes() if process["type"] == "renderer"]
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in pages)
        return max(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) for status in statuses) / 1024

    return after(10), after(count - 10)


def real_grammars():
    """Those of one game of each kind."""
    found, chance = {}, random.Random(1)
    for setup in (
        Setup("years", seats(2), years.Settings(dice="real", sprint=True)),
        Setup("calories", seats(4), calories.Settings()),
    ):
        match = Match(setup, seed=1)
        while not match.position.state.over:
            found[Listener(menu_of(match)).grammar] = None
            if match.due():
                match.wait()
            else:
                askers = (None, *match.position.state.people)
                match.play(chance.choice([move for seat in askers for move in match.legal(seat)]))
    return list(found)


if __name__ == "__main__":
    main()
