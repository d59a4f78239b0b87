"""Starts a Spark on loopback whose two executors are processes of their own, for tests and benchmarks."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pyspark
from pyspark.sql import SparkSession

JAVA = 17


def has_java() -> bool:
    home = os.environ.get("JAVA_HOME")
    program = shutil.which("java", path=f"{home}/bin" if home else None)
    said = program and subprocess.run([program, "-version"], capture_output=True, text=True).stderr
    found = re.search(r'version "(\d+)', said or "")
    return found is not None and int(found[1]) >= JAVA


def install_java(prefix: Path) -> Path:
    """Returns its home."""
    from rattler import VirtualPackage, install, solve

    async def fetch() -> None:
        records = await solve(
            ["conda-forge"], [f"openjdk {JAVA}.*"], virtual_packages=VirtualPackage.detect()
        )
        await install(records, prefix, show_progress=False)

    home = prefix / "lib/jvm"
    if not (home / "bin/java").exists():
        asyncio.run(fetch())
    return home


@contextmanager
def local_spark(build: Path, megabytes: int = 1024) -> Iterator[SparkSession]:
    """If there is no Java, one is installed in the folder `build`. `megabytes` is for each executor."""
    if not has_java():
        os.environ["JAVA_HOME"] = str(install_java(build / "java"))
    # Executors start from the installed jars, which a launcher finds only if it is told their Scala.
    scala = next((Path(pyspark.__file__).parent / "jars").glob("scala-library-*.jar")).name
    os.environ.update(
        SPARK_SCALA_VERSION=re.findall(r"\d+\.\d+", scala)[0],
        SPARK_LOCAL_IP="127.0.0.1",
        PYSPARK_PYTHON=sys.executable,
    )
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        settings: dict[str, bool | float | int | str | None] = {
            "spark.master": f"local-cluster[2,1,{megabytes}]",
            "spark.executor.memory": f"{megabytes}m",
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": False,
            "spark.ui.showConsoleProgress": False,
            "spark.log.level": "ERROR",
            "spark.local.dir": scratch,
            "spark.sql.warehouse.dir": scratch,
            "spark.scheduler.minRegisteredResourcesRatio": 1,
            "spark.cores.max": 2,
        }
        with SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session
