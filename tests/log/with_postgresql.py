"""Runs a command beside a PostgreSQL server, which DLTL_TEST_SERVER names."""

import os
import subprocess
import sys

import postgresql

with postgresql.running() as server:
    known = {"DLTL_TEST_SERVER": server.plain_url, "DLTL_TEST_PASSWORD": postgresql.PASSWORD}
    sys.exit(subprocess.run(sys.argv[1:], env=os.environ | known).returncode)
