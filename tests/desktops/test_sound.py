"""Sound, heard at a PulseAudio server of the test's own."""

import subprocess
import threading

from desktop import DesktopTest, stop, wait_for


class Sound(DesktopTest):
    def start_server(self):
        """Gives the server, and an event that is set once it has played anything."""
        modules = ["-L", "module-native-protocol-unix", "-L", "module-null-sink"]
        server = self.start("pulseaudio", "-n", "--exit-idle-time=-1", *modules)
        is_up = ["pactl", "info"]
        wait_for("PulseAudio", lambda: self.start(*is_up).wait() == 0)
        record = ["parec", "--device=null.monitor", "--latency-msec=20"]
        samples = self.start(*record, stdout=subprocess.PIPE).stdout.buffer
        has_played = threading.Event()

        def listen():
            with samples:
                while chunk := samples.read(1024):
                    if any(chunk):
                        has_played.set()

        threading.Thread(target=listen, daemon=True).start()
        return server, has_played

    def move(self, game):
        self.press("Right", "Left")
        game.expect(event="moved", at=[0, 0])

    def test_sound_comes_when_a_device_does_and_again_after_it_was_lost(self):
        self.start_x11()
        game = self.play("--level", "@.*/..G", "--window", "320x240")
        self.focus_window()
        self.move(game)
        for _ in range(2):
            server, has_played = self.start_server()
            self.assertFalse(has_played.is_set())
            self.move(game)
            self.assertTrue(has_played.wait(30))
            stop(server)
            self.move(game)
        self.press("Escape")
        wait_for("the game to rest", game.is_at_rest)
        self.assertEqual(game.errors.all, [])
