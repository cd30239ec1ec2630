package io.snowmig.live;

import io.snowmig.warehouse.Job;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands before a loopback port, and cuts every connection when the server is about to send some text. */
public final class CuttingProxy implements AutoCloseable {
    private final LoopbackPort port;
    private final AtomicInteger cutsLeft = new AtomicInteger();
    private volatile String trigger = "";
    private volatile boolean resets;

    public CuttingProxy(int serverPort) throws IOException {
        port = new LoopbackPort(client -> relay(client, serverPort));
    }

    public int port() {
        return port.number();
    }

    /** @param reset whether the client meets a reset, or an orderly end of the stream */
    public void cutAt(byte[] sent, int times, boolean reset) {
        trigger = new String(sent, StandardCharsets.ISO_8859_1);
        resets = reset;
        cutsLeft.set(times);
    }

    public int cutsLeft() {
        return cutsLeft.get();
    }

    private void relay(Socket client, int serverPort) throws IOException {
        try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            Job.start(() -> {
                try (server) {
                    return client.getInputStream().transferTo(server.getOutputStream());
                }
            });
            InputStream answers = server.getInputStream();
            byte[] buffer = new byte[1 << 20];
            for (int size = answers.read(buffer); size >= 0; size = answers.read(buffer)) {
                int at = new String(buffer, 0, size, StandardCharsets.ISO_8859_1).indexOf(trigger);
                boolean cut = at >= 0 && cutsLeft.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
                client.getOutputStream().write(buffer, 0, cut ? at : size);
                if (cut) {
                    client.setSoLinger(resets, 0);
                    port.hangUp();
                    return;
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        port.close();
    }
}
