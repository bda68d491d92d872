from console.window.world.resolution import Resolution

VIEW = (960, 540)


def sizes(resolution, seconds_at_full_size, frames=100):
    """On a machine where a quarter of the time doesn't depend on the size."""
    seen = []
    for _ in range(frames):
        width, height = size = resolution.for_view(VIEW)
        resolution.note(size, seconds_at_full_size * (0.25 + 0.75 * width * height / (960 * 540)))
        seen.append(size)
    return seen


def test_a_quick_machine_draws_every_pixel_even_after_one_slow_frame():
    resolution = Resolution(1100 * 620)
    resolution.note(VIEW, 2.0)
    assert set(sizes(resolution, 0.02)) == {VIEW}


def test_a_slow_machine_settles_on_one_smaller_size():
    (size,) = set(sizes(Resolution(1100 * 620), 0.05)[20:])
    assert 640 < size[0] < 800


def test_there_is_a_least_size_and_the_full_one_returns_when_the_load_has_gone():
    resolution = Resolution(1100 * 620)
    assert sizes(resolution, 0.5)[-1] == (640, 360)
    assert sizes(resolution, 0.02)[-1] == VIEW
