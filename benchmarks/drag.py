"""A two-second drag, with the kernel 100 ms away."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from . import Row
from .stopwatch import laboratory, showing

ROUND_TRIP = 0.1
SECONDS, MOVES = 2, 100


@contextmanager
def slow_link(port):
    """A loopback proxy that delays each direction by half the round trip. Yields its port and byte count."""
    received, loop = [0], asyncio.new_event_loop()

    async def pipe(reader, writer, counted):
        late = asyncio.Queue()

        async def deliver():
            while (item := await late.get())[1]:
                await asyncio.sleep(item[0] - loop.time())
                writer.write(item[1])
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                received[0] += len(data) * counted
                late.put_nowait((loop.time() + ROUND_TRIP / 2, data))
        late.put_nowait((0, b""))
        await delivery

    async def connect(browser_in, browser_out):
        server_in, server_out = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pipe(browser_in, server_out, False), pipe(server_in, browser_out, True))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    proxy = asyncio.run_coroutine_threadsafe(asyncio.start_server(connect, "127.0.0.1", 0), loop).result()
    yield proxy.sockets[0].getsockname()[1], received
    loop.call_soon_threadsafe(proxy.close)


def drag(output, received):
    page = output.page
    track = output.locator(".noUi-base").first.bounding_box()
    output.get_by_role("slider").first.hover()
    page.mouse.down()
    before, start = received[0], time.monotonic()
    for move in range(1, MOVES + 1):
        # From the middle to 90% of the way, then back to 10%.
        along = 0.9 - abs(move / MOVES * 1.2 - 0.4)
        page.mouse.move(track["x"] + along * track["width"], track["y"])
        time.sleep(max(0, start + SECONDS * move / MOVES - time.monotonic()))
    frames, size = page.evaluate("watch.pictures.length"), received[0] - before
    seconds = time.monotonic() - start
    page.mouse.up()
    # The drag ends at a threshold of 1.2, and both widgets say so beside the picture.
    last = page.evaluate(
        """root => new Promise(done => {
            const look = () => root.textContent.includes('threshold of 1.2,')
                ? done(performance.now() - watch.moved) : setTimeout(look, 2);
            look();
        })""",
        output.element_handle(),
    )
    flow = f"{frames / seconds:.1f} frames a second, {size / frames / 1000:.0f} kB each"
    return f"{flow}; the right last frame after {last:.0f} ms"


def measure() -> Iterator[Row]:
    with laboratory() as (browser, (port, token), folder), slow_link(port) as (slow_port, received):
        for name, code in (("Fourfold", "figures.MAIN"), ("interact", "figures.interact(figures.MAIN)")):
            with showing(browser, (slow_port, token), folder, code) as output:
                yield name, drag(output, received), "no queue builds up"
