"""The libraries that Python's extras and Cargo's features bring. Model-labelled.

A row names what the extra is for, and not all that it installs: to imply a library is to rule out its rivals.
"""

from collections.abc import Iterable

from nextlib.ecosystems import normalise

# Words that mean one library after any host. `toml`, `yaml`, `s3`, `postgres` and `otel` mean several.
_NAMESAKES = """
    aiohttp aiomysql aiosqlite alembic anthropic asyncmy asyncpg bcrypt boto3 brotli celery chardet colorama
    cryptography django duckdb elasticsearch eventlet fastapi flask gevent gunicorn hiredis html5lib httpx
    jinja2 litellm lxml marshmallow matplotlib msgpack msgspec numpy openai openpyxl oracledb orjson pandas
    phonenumbers phonenumberslite pillow playwright plotly polars psutil psycopg psycopg2 psycopg2-binary
    pyarrow pydantic pymongo pymssql pymysql pyodbc redis requests rich rq scikit-learn scipy sqlalchemy
    sqlmodel starlette structlog tensorflow torch tornado tqdm transformers trio ujson uvicorn uvloop valkey
    watchdog websockets
"""
_OF_ANY_HOST = {name: name for name in _NAMESAKES.split()} | {
    "argon2": "argon2-cffi",
    "jinja": "jinja2",
    "pil": "pillow",
    "sklearn": "scikit-learn",
}

_FASTAPI = "email-validator fastapi-cli httpx jinja2 python-dotenv python-multipart pyyaml rich uvicorn"
# By host, then by extra. Both sides of a row are lists of words.
_PYPI = {
    "aiohttp": {"speedups": "aiodns brotli"},
    "apscheduler": {"mongodb": "pymongo"},
    "bleach": {"css": "tinycss2"},
    "celery": {"sqs s3 dynamodb": "boto3", "mongodb": "pymongo", "yaml": "pyyaml"},
    "channels": {"daphne": "daphne"},
    "dask": {"array": "numpy", "dataframe": "numpy pandas", "distributed": "distributed",
             "complete": "distributed numpy pandas"},
    "databases": {"postgresql": "asyncpg", "mysql": "aiomysql", "sqlite": "aiosqlite"},
    "django-allauth": {"mfa": "qrcode", "saml": "python3-saml", "socialaccount": "pyjwt requests"},
    "django-anymail": {"amazon-ses": "boto3"},
    "django-import-export": {"xlsx": "openpyxl"},
    "django-storages": {"s3": "boto3", "azure": "azure-storage-blob", "google": "google-cloud-storage",
                        "dropbox": "dropbox", "sftp": "paramiko"},
    "django-stubs": {"compatible-mypy": "mypy"},
    "djangorestframework-simplejwt": {"crypto": "cryptography"},
    "djangorestframework-stubs": {"compatible-mypy": "django-stubs mypy"},
    "dramatiq": {"rabbitmq": "pika"},
    "drf-spectacular": {"sidecar": "drf-spectacular-sidecar"},
    "environs": {"django": "dj-database-url dj-email-url django-cache-url"},
    "fastapi": {"standard standard-no-fastapi-cloud-cli all": _FASTAPI},
    "fastapi-users": {"oauth": "httpx-oauth", "sqlalchemy": "fastapi-users-db-sqlalchemy sqlalchemy"},
    "faststream": {"kafka": "aiokafka", "confluent": "confluent-kafka", "rabbit": "aio-pika",
                   "nats": "nats-py"},
    "flask": {"async": "asgiref", "dotenv": "python-dotenv"},
    "flask-security-too": {"fsqla": "flask-sqlalchemy sqlalchemy"},
    "fsspec": {"s3": "s3fs", "gcs": "gcsfs", "http": "aiohttp"},
    "google-api-core": {"grpc": "grpcio"},
    "httpx": {"http2": "h2", "socks": "socksio"},
    "kombu": {"sqs": "boto3"},
    "lxml": {"html-clean": "lxml-html-clean", "cssselect": "cssselect"},
    "mcp": {"cli": "python-dotenv rich typer"},
    "mkdocstrings": {"python": "mkdocstrings-python"},
    "pandas": {"excel": "openpyxl xlsxwriter", "parquet feather": "pyarrow", "plot": "matplotlib"},
    "psycopg": {"binary": "psycopg-binary", "c": "psycopg-c", "pool": "psycopg-pool"},
    "pydantic": {"email": "email-validator", "dotenv": "python-dotenv"},
    "pydantic-settings": {"yaml": "pyyaml"},
    "pyjwt": {"crypto": "cryptography"},
    "pypdf": {"image": "pillow", "crypto": "cryptography"},
    "python-socketio": {"client": "requests websocket-client", "asyncio-client": "aiohttp"},
    "requests": {"socks": "pysocks"},
    "smart-open": {"s3": "boto3", "azure": "azure-storage-blob", "gcs": "google-cloud-storage"},
    "sqlalchemy": {"asyncio": "greenlet", "postgresql": "psycopg2", "postgresql-asyncpg": "asyncpg",
                   "postgresql-psycopg postgresql-psycopgbinary": "psycopg", "postgresql-pg8000": "pg8000",
                   "postgresql-psycopg2binary": "psycopg2-binary", "mysql": "mysqlclient",
                   "mysql-connector": "mysql-connector-python", "mariadb-connector": "mariadb",
                   "mssql mssql-pyodbc": "pyodbc", "mypy": "mypy"},
    "starlette": {"full": "itsdangerous jinja2 python-multipart"},
    "tablib": {"xlsx": "openpyxl"},
    "urllib3": {"socks": "pysocks"},
    "uvicorn": {"standard": "httptools python-dotenv pyyaml uvloop watchfiles websockets"},
    "wtforms": {"email": "email-validator"},
}  # fmt: skip
# Code cannot name a crate that a feature pulls in, so only what its host exports again is of use.
_CARGO = {
    "axum": {"macros": "axum-macros"},
    "clap": {"derive": "clap_derive"},
    "serde": {"derive": "serde_derive"},
    "strum": {"derive": "strum_macros"},
}
_OF_HOST = {
    (ecosystem, host, extra): libraries
    for ecosystem, hosts in (("pypi", _PYPI), ("cargo", _CARGO))
    for host, rows in hosts.items()
    for extras, libraries in rows.items()
    for extra in extras.split()
}


def brought_by(ecosystem: str, host: str, extras: Iterable[str]) -> list[str]:
    """`host` is a normal name, and `extras` are as written."""
    of_any_host = _OF_ANY_HOST if ecosystem == "pypi" else {}
    words = (normalise(ecosystem, extra.strip()) for extra in extras)
    rows = (_OF_HOST.get((ecosystem, host, word)) or of_any_host.get(word, "") for word in words)
    return [name for row in rows for name in row.split()]
