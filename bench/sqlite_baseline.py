"""Stores the wallet, bank and log record of each input line in one transaction, and prints the time that took."""

import json
import sqlite3
import sys
import time

db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("""
    PRAGMA journal_mode = DELETE;
    PRAGMA synchronous = EXTRA;
    CREATE TABLE wallet (body); INSERT INTO wallet VALUES ('');
    CREATE TABLE bank (body); INSERT INTO bank VALUES ('');
    CREATE TABLE log (body);
""")
print(sqlite3.sqlite_version, flush=True)

for line in sys.stdin:
    wallet, bank, record = json.loads(line)
    start = time.perf_counter()
    db.execute("BEGIN")
    db.execute("UPDATE wallet SET body = ?", (wallet,))
    db.execute("UPDATE bank SET body = ?", (bank,))
    db.execute("INSERT INTO log VALUES (?)", (record,))
    db.execute("COMMIT")
    print((time.perf_counter() - start) * 1000, flush=True)
