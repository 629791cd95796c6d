"""Each viewer's page runs in a thread. These settings keep a hundred of them from getting in each other's way."""

from functools import cache
from threading import Thread

from streamlit import config
from threadpoolctl import threadpool_limits


def tune() -> None:
    # BLAS threads on top of the viewers' would only wait for each other.
    # The call keeps hold of the thread that makes it, which must not be a viewer's.
    Thread(target=threadpool_limits, args=(1,)).start()
    # Every element reads Streamlit's options under one lock. Once threads queue for it, each read costs a switch of
    # threads, and the queue feeds itself until every answer takes seconds. So each option is read only once.
    config.get_option = remembered = cache(config.get_option)
    config.on_config_parsed(remembered.cache_clear, force_connect=True)
