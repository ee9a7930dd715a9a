import re

import pytest
from ansible_collections.torchyard.gpu.plugins.action.build_wait import progress_line
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.pace import Pace

# The step that the real torch 2.6.0 had reached in `make demo`, about every 30 seconds.
RECORDED = """
18 47 84 96 107 120 140 160 163 169 174 179 189 215 233 256 279 301 323 348 381 414 439 460 486 502 504 507 509 512
516 519 527 543 556 566 583 592 601 620 621 623 626 628 630 634 641 659 670 685 700 712 717 736 756 772 791 809 840
853 865 872 877 884 889 892 897 899 903 906 910 923 930 935 943 954 968 979 986 993 1006 1018 1028 1037 1049 1061 1070
1080 1091 1107 1117 1128 1138 1153 1172 1187 1200 1208 1212 1218 1227 1235 1242 1247 1254 1260 1266 1274 1278 1291
1304 1309 1314 1319 1322 1331 1336 1344 1350 1356 1362 1365
"""
STEPS = 1370


def test_the_range_holds_the_time_that_a_real_compile_had_left():
    reached, pace, held = [int(step) for step in RECORDED.split()], Pace(), []
    for index, step in enumerate(reached):
        line = progress_line({"phase": "compiling", "seconds_left": pace.seconds_left(step, STEPS, now=30 * index)})
        if shown := re.search(r"(\d+) to (\d+) min left", line):
            held.append(int(shown[1]) <= (len(reached) - index) / 2 <= int(shown[2]))
    assert sum(held) >= 0.85 * len(reached)


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(5, "1 to 2 min"), (59 * 60, "59 to 118 min"), (3590, "1 to 2 h"), (5600, "1.5 to 3 h"), (36000, "10 to 20 h")],
)
def test_a_long_wait_is_told_in_hours(seconds, shown):
    assert progress_line({"phase": "compiling", "seconds_left": seconds}) == f"compiling, {shown} left"
