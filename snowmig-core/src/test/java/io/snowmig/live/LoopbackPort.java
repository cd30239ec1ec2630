package io.snowmig.live;

import io.snowmig.warehouse.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A port of the loopback address that serves each client on a thread of its own. */
final class LoopbackPort implements AutoCloseable {
    interface Service {
        void serve(Socket client) throws IOException, SQLException;
    }

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();

    LoopbackPort(Service service) throws IOException {
        Job.start(() -> {
            while (true) {
                Socket client = listener.accept();
                client.setTcpNoDelay(true);
                clients.add(client);
                Job.start(() -> {
                    try (client) {
                        service.serve(client);
                        return client;
                    }
                });
            }
        });
    }

    int number() {
        return listener.getLocalPort();
    }

    void hangUp() throws IOException {
        for (Socket client : List.copyOf(clients)) {
            client.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        hangUp();
    }
}
