"""A sprite sheet: its frames in a grid, and the file that tells Weft how they play."""

import json

from canvas import grid

FEET, CENTRE = [0.5, 1], [0.5, 0.5]


def listed(values):
    """A JSON array with a value on each line."""
    return "[\n  " + ",\n  ".join(map(json.dumps, values)) + "\n ]"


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

    def save_as_aseprite(self, folder, name):
        """In the form that Aseprite exports, so that a sheet drawn there can take its place."""
        width, height, columns = self.frames[0].width, self.frames[0].height, min(8, len(self.frames))
        image = grid(self.frames, columns)
        image.save(folder / f"{name}.png")
        size = {"w": width, "h": height}
        frames = [{"filename": f"{name} {index}",
                   "frame": {"x": index % columns * width, "y": index // columns * height} | size,
                   "duration": round(1000 * clip["seconds"])}
                  for clip in self.clips.values() for index in range(clip["from"], clip["to"] + 1)]
        tags = [{"name": tag, "from": clip["from"], "to": clip["to"], "direction": "forward"}
                | ({"repeat": "1"} if "repeat" in clip else {}) for tag, clip in self.clips.items()]
        layer = {"name": name, "cels": [{"frame": frame, "data": event} for frame, event in self.events.items()]}
        pivot = {"x": round(self.pivot[0] * width), "y": round(self.pivot[1] * height)}
        slice = {"name": "pivot", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0} | size, "pivot": pivot}]}
        meta = {"image": json.dumps(f"{name}.png"), "size": json.dumps({"w": image.width, "h": image.height}),
                "frameTags": listed(tags), "layers": listed([layer]), "slices": listed([slice])}
        entries = ",\n ".join(f'"{key}": {text}' for key, text in meta.items())
        (folder / f"{name}.json").write_text(f'{{"frames": {listed(frames)},\n"meta": {{\n {entries}\n}}}}\n')
