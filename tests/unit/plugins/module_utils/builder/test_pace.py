from ansible_collections.torchyard.gpu.plugins.module_utils.builder.pace import Pace, Steps


def test_a_rush_of_cache_hits_is_forgotten():
    pace = Pace()
    assert pace.seconds_left(1, 1000, now=0) is None
    estimates = [pace.seconds_left(700 + step, 1000, now=30 + 10 * step) for step in range(101)]
    assert estimates[-1] == 200 * 10


def test_the_count_goes_on_after_a_ninja_that_finished_but_not_after_one_that_failed():
    steps = Steps()
    printed = [(1, 2), (2, 2), (2, 2), (1, 5), (3, 5), (1, 3)]
    assert [steps.counted(*one) for one in printed] == [(1, 2), (2, 2), (2, 2), (3, 7), (5, 7), (3, 5)]


def test_a_new_start_has_no_estimate_yet():
    pace = Pace()
    pace.seconds_left(500, 1000, now=0)
    assert pace.seconds_left(1, 500, now=300) is None
