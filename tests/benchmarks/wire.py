"""A viewer with no browser: it speaks Streamlit's websocket protocol to a server on this machine."""

import asyncio
import json
import re
from time import perf_counter
from urllib.parse import urlencode

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

PATIENCE = 60  # seconds


class Wire:
    def __init__(self, url):
        self.url, self.query, self.page, self.script = url, "", "", ""
        self.elements, self.states, self.faults, self.pictured = {}, {}, [], 0

    async def __aenter__(self):
        self.socket = await connect(
            f"ws{self.url[4:]}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
        )
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def open(self, page="", **query):
        self.page, self.script, self.states = page, "", {}
        if query:
            self.query = urlencode(query)
        return await self.rerun()

    async def rerun(self, *triggers):
        """The seconds until the picture came. Any exception or complaint on the page is kept in `faults`."""
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.page_name = self.query, self.page
        message.rerun_script.page_script_hash = self.script
        message.rerun_script.widget_states.widgets.extend([*self.states.values(), *triggers])
        start = perf_counter()
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(PATIENCE):
            while (
                await self._receive("script_finished")
            ).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                pass
        return self.pictured - start

    async def _receive(self, wanted):
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            kind = message.WhichOneof("type")
            if kind == wanted:
                return message
            if kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "navigation":
                self.script = message.navigation.page_script_hash
            elif kind == "delta" and message.delta.HasField("new_element"):
                self._keep(message.delta.new_element)

    def _keep(self, element):
        kind = element.WhichOneof("type")
        if kind in ("plotly_chart", "bidi_component"):
            self.pictured = perf_counter()
        if kind == "bidi_component":
            self.plotly = re.search(rb'"plotly": "(.+?)"', element.bidi_component.bytes)[1].decode()
        if kind in ("slider", "bidi_component", "file_uploader"):
            self.elements[kind] = getattr(element, kind).id
        elif kind == "exception":
            self.faults.append(element.exception.message)
        elif kind == "html" and 'class="lr-notice"' in element.html.body:
            self.faults.append(element.html.body)

    async def slide(self, value):
        state = self.states["slider"] = WidgetState(id=self.elements["slider"])
        state.double_array_value.data.append(value)
        return await self.rerun()

    async def gesture(self, **gesture):
        events = json.dumps([{"event": "gesture", "value": {"step": 0, **gesture}}])
        name = f"$$STREAMLIT_INTERNAL_KEY_{self.elements['bidi_component']}__events"
        return await self.rerun(WidgetState(id=name, json_trigger_value=events))

    async def upload(self, content):
        message = BackMsg()
        message.file_urls_request.file_names.append("table.csv")
        await self.socket.send(message.SerializeToString())
        (urls,) = (await self._receive("file_urls_response")).file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, content)
        state = self.states["upload"] = WidgetState(id=self.elements["file_uploader"])
        state.file_uploader_state_value.uploaded_file_info.add(
            name="table.csv", size=len(content), file_id=urls.file_id, file_urls=urls
        )
        return await self.rerun()

    async def fetch_plotly(self):
        """As a browser does on its first visit. The server compresses the file anew each time."""

        def get():
            with requests.Session() as web:
                web.trust_env = False
                answer = web.get(f"{self.url}/component/{self.plotly}/plotly.min.js", stream=True)
                assert len(answer.raw.read()) > 10**6

        await asyncio.to_thread(get)

    def _put(self, path, content):
        with requests.Session() as web:
            web.trust_env = False
            token = web.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            web.put(
                self.url + path, files={"file": ("table.csv", content)}, headers={"X-Xsrftoken": token}
            ).raise_for_status()
