"""How much retina does each fill of oil support? Stop it and run it again, and it resumes.

usage: python eye_fills.py [SPACING [DURATION]]
"""

import sys

import cruor

scene = {
    "spacing": sys.argv[1] if len(sys.argv) > 1 else "1 mm",
    "duration": sys.argv[2] if len(sys.argv) > 2 else "4 s",
    "eye": {"breaks": [{"name": "tear", "clock": "10:30", "distance": "18 mm"}]},
}
parameters = {"eye.fill": ["70 %", "90 %"], "eye.posture": ["upright", "supine"]}
table = cruor.sweep(scene, parameters, journal="eye_fills.jsonl")
table.to_csv("eye_fills.csv")
print(table.select(*parameters, "eye_retina_share", "tear_margin_mm", "error"))
