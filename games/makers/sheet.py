"""A sprite sheet: its frames in a grid, and the file that tells Weft how they play."""

import json

from canvas import grid

FEET, CENTRE = [0.5, 1], [0.5, 0.5]


class Sheet:
    def __init__(self, pivot):
        self.pivot, self.frames, self.clips, self.events = pivot, [], {}, {}

    def clip(self, name, frames, seconds=0.1, once=False, events=None):
        """`events` names them by frame of the clip."""
        first = len(self.frames)
        self.frames += frames
        self.clips[name] = {"from": first, "to": len(self.frames) - 1, "seconds": seconds} | ({"repeat": "Once"}
                                                                                              if once else {})
        self.events |= {first + frame: event for frame, event in (events or {}).items()}
        return self

    def save(self, folder, name):
        columns = min(8, len(self.frames))
        grid(self.frames, columns).save(folder / f"{name}.png")
        cells = {"cell": [self.frames[0].width, self.frames[0].height], "columns": columns, "count": len(self.frames)}
        clips = ",\n".join(f'    "{clip}": {json.dumps(value)}' for clip, value in self.clips.items())
        entries = [f'"grid": {json.dumps(cells)}', f'"pivot": {self.pivot}', f'"clips": {{\n{clips}\n  }}']
        if self.events:
            entries.append(f'"events": {json.dumps(self.events)}')
        (folder / f"{name}.json").write_text("{\n  " + ",\n  ".join(entries) + "\n}\n")
