// Says in the tab's title, and by a buzz or a chime, that it is one's turn or that there is news.
const Alerts = (() => {
  const region = document.getElementById("alerts"), title = document.title;
  const CHECK_EVERY = 10000;
  const choices = () => ({ buzz: true, chime: false, ...Saved.get("alerts") });
  let count = 0, sound = null;

  function retitle() {
    const turn = document.getElementById("turn")?.dataset.label, news = document.getElementById("news") && "News";
    const wanted = (count ? `(${count}) ` : "") + [turn, news, title].filter(Boolean).join(" · ");
    if (document.title !== wanted) document.title = wanted;
  }

  // Browsers allow sound only after a tap.
  function allowSound() {
    const Sound = window.AudioContext ?? window.webkitAudioContext;
    if (choices().chime && Sound) (sound = sound ?? new Sound()).resume();
  }

  function ring() {
    if (choices().buzz && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([150, 80, 150]);
    if (!choices().chime || !sound) return;
    const tone = sound.createOscillator(), volume = sound.createGain(), now = sound.currentTime;
    tone.frequency.value = 880;
    volume.gain.setValueAtTime(0.3, now);
    volume.gain.exponentialRampToValueAtTime(0.001, now + 0.6);
    tone.connect(volume).connect(sound.destination);
    tone.start();
    tone.stop(now + 0.6);
  }

  // The seat's tabs share what they have rung for, so each thing rings once.
  function notice() {
    retitle();
    if (!region?.dataset.check) return;
    const present = [document.getElementById("turn")?.dataset.key, document.getElementById("news")?.dataset.latest].filter(Boolean);
    const before = Saved.get("rung") ?? [];
    if (present.some((key) => !before.includes(key))) ring();
    Saved.set("rung", present.length ? present : null);
  }

  // A page for reading has no stream, and a hidden tab gives its stream up.
  async function check() {
    if (Stream.isLive && !document.hidden) return;
    const back = new URLSearchParams({ back: location.pathname + location.search });
    const answer = await fetch(`${region.dataset.check}?${back}`, { redirect: "error" }).catch(() => null);
    const html = answer?.ok ? await answer.text().catch(() => null) : null;
    await Taps.lifted();
    if (html === null || (Stream.isLive && !document.hidden)) return;
    Taps.guard(() => Merge.into(region, html));
    notice();
  }

  for (const box of Page.all("[data-alert]")) {
    box.closest("section").hidden = false;
    box.checked = choices()[box.dataset.alert];
    box.addEventListener("change", () => {
      Saved.set("alerts", { ...choices(), [box.dataset.alert]: box.checked });
      allowSound();
      if (box.checked) ring();
    });
  }
  document.addEventListener("click", allowSound, true);
  document.addEventListener("dustup:drawn", notice);
  if (region?.dataset.check) {
    setInterval(check, CHECK_EVERY);
    document.addEventListener("visibilitychange", () => { if (!document.hidden) check(); });
  }

  return { count(urgent) { count = urgent; retitle(); } };
})();
