"""Writes an object-centric log in each of its forms.

An event is (id, type, time, {name: value}, [object ids]), and an object is
(id, type, [(name, value, time)], [related ids]).
"""

import json
import sqlite3
from contextlib import closing
from xml.sax.saxutils import escape, quoteattr

ALWAYS = "1970-01-01T00:00:00Z"


def write_json(path, events, objects):
    def related(ids):
        return [{"objectId": it, "qualifier": ""} for it in ids]

    path.write_text(
        json.dumps(
            {
                "objectTypes": [],
                "objects": [
                    {
                        "id": id,
                        "type": type,
                        "attributes": [{"name": n, "value": v, "time": t} for n, v, t in changes],
                        "relationships": related(ids),
                    }
                    for id, type, changes, ids in objects
                ],
                "events": [
                    {
                        "id": id,
                        "type": type,
                        "time": time,
                        "attributes": [{"name": n, "value": v} for n, v in values.items()],
                        "relationships": related(ids),
                    }
                    for id, type, time, values, ids in events
                ],
            }
        )
    )
    return path


def write_version_1(path, events, objects):
    """It has no changes of attributes, and no relations between objects."""
    path.write_text(
        json.dumps(
            {
                "ocel:events": {
                    id: {
                        "ocel:activity": type,
                        "ocel:timestamp": time,
                        "ocel:vmap": values,
                        "ocel:omap": ids,
                    }
                    for id, type, time, values, ids in events
                },
                "ocel:objects": {
                    id: {"ocel:type": type, "ocel:ovmap": {n: v for n, v, _ in changes}}
                    for id, type, changes, _ in objects
                },
            }
        )
    )
    return path


def write_xml(path, events, objects):
    def inside(attributes, ids):
        each = "".join(
            f'<attribute name={quoteattr(n)} time="{t}">{escape(str(v))}</attribute>'
            for n, v, t in attributes
        )
        links = "".join(f"<relationship object-id={quoteattr(it)}/>" for it in ids)
        return f"<attributes>{each}</attributes><objects>{links}</objects>"

    lines = ["<log><objects>"]
    lines += [
        f"<object id={quoteattr(id)} type={quoteattr(type)}>{inside(changes, ids)}</object>"
        for id, type, changes, ids in objects
    ]
    lines += ["</objects><events>"]
    for id, type, time, values, ids in events:
        body = inside([(n, v, "") for n, v in values.items()], ids)
        lines += [f'<event id={quoteattr(id)} type={quoteattr(type)} time="{time}">{body}</event>']
    path.write_text("\n".join([*lines, "</events></log>"]))
    return path


def write_sqlite(path, events, objects):
    tables = {
        "event": [{"ocel_id": it[0], "ocel_type": it[1]} for it in events],
        "object": [{"ocel_id": it[0], "ocel_type": it[1]} for it in objects],
        "event_object": [
            {"ocel_event_id": it[0], "ocel_object_id": id} for it in events for id in it[4]
        ],
        "object_object": [
            {"ocel_source_id": it[0], "ocel_target_id": id} for it in objects for id in it[3]
        ],
    }
    for kind, things in [("event", events), ("object", objects)]:
        tables[f"{kind}_map_type"] = [
            {"ocel_type": it, "ocel_type_map": f"of{it}"} for it in sorted({it[1] for it in things})
        ]
    for id, type, time, values, _ in events:
        tables.setdefault(f"event_of{type}", []).append({"ocel_id": id, "ocel_time": time} | values)
    for id, type, changes, _ in objects:
        rows = tables.setdefault(f"object_of{type}", [{"ocel_id": id}])
        rows += [
            {"ocel_id": id, "ocel_time": t, "ocel_changed_field": None if t == ALWAYS else n, n: v}
            for n, v, t in changes
        ]
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        for name, rows in tables.items():
            if columns := list({key: None for row in rows for key in row}):
                database.execute(f'CREATE TABLE "{name}" ({", ".join(columns)})')
                database.executemany(
                    f'INSERT INTO "{name}" VALUES ({", ".join("?" * len(columns))})',
                    [[row.get(it) for it in columns] for row in rows],
                )
    return path


FORMS = {
    "log.json": write_json,
    "log.xml": write_xml,
    "log.sqlite": write_sqlite,
    "log.jsonocel": write_version_1,
}
