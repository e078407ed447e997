// Buzzes or chimes when it is one's turn or there is news, as this device's menu says.
(() => {
  const choices = () => ({ buzz: true, chime: false, ...Saved.get("alerts") });
  let sound = null;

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

  for (const box of Page.all("[data-alert]")) {
    const show = () => { box.closest("section").hidden = false; };
    box.closest("[open]") ? Taps.guard(show) : show();
    box.checked = choices()[box.dataset.alert];
    box.addEventListener("change", () => {
      Saved.set("alerts", { ...choices(), [box.dataset.alert]: box.checked });
      allowSound();
      if (box.checked) ring();
    });
  }
  document.addEventListener("click", allowSound, true);
  document.addEventListener("dustup:ring", ring);
})();
