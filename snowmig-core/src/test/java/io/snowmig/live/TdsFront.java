package io.snowmig.live;

import io.snowmig.diagnostic.Log;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Serves a {@link FakeServer} on a loopback port, in just enough of the TDS protocol for Microsoft's own driver: a login
 * without encryption, and batches whose one result has columns of int and nvarchar.
 */
public final class TdsFront implements AutoCloseable {
    private static final int BATCH = 0x01;
    private static final int REPLY = 0x04;
    private static final int LOGIN = 0x10;
    private static final int PRELOGIN = 0x12;
    private static final int HEADER_BYTES = 8;
    private static final int PACKET_BYTES = 4000;
    private static final String COLLATION = "0904D00034";

    /** Version 15, and no support for encryption. */
    private static final String GREETING = "00000B0006" + "0100110001" + "FF" + "0F0007D00000" + "02";

    private static final String DONE = "FD00000000" + "0000000000000000";

    /** The database's collation, and the acknowledgement of TDS 7.4. */
    private static final String WELCOME = "E308000705" + COLLATION + "00" + "AD0A000174000004000F0007D0" + DONE;

    private final FakeServer fake;
    private final LoopbackPort port = new LoopbackPort(this::serve);

    public TdsFront(FakeServer fake) throws IOException {
        this.fake = fake;
    }

    public int port() {
        return port.number();
    }

    /** The server at a port, through the driver as the product sets it up. */
    public static Server server(int port) {
        ServerUrl url = new ServerUrl("jdbc:sqlserver://127.0.0.1:" + port + ";encrypt=false;connectRetryCount=0");
        Login login = new Login("reader", "hunter2", null);
        return new Server("tds", database -> url.connect(login, database, Duration.ofMinutes(1)), Log.SILENT);
    }

    private void serve(Socket client) throws IOException, SQLException {
        DataInputStream in = new DataInputStream(client.getInputStream());
        while (!client.isClosed()) {
            ByteArrayOutputStream request = new ByteArrayOutputStream();
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
            do {
                in.readFully(header.array());
                request.write(in.readNBytes(Short.toUnsignedInt(header.getShort(2)) - HEADER_BYTES));
            } while ((header.get(1) & 1) == 0);
            send(
                    client.getOutputStream(),
                    switch (header.get(0)) {
                        case PRELOGIN -> hex(GREETING);
                        case LOGIN -> hex(WELCOME);
                        case BATCH -> answer(request.toByteArray());
                        default -> throw new IOException("A request of type " + header.get(0));
                    });
        }
    }

    private byte[] answer(byte[] batch) throws SQLException {
        int start = ByteBuffer.wrap(batch).order(ByteOrder.LITTLE_ENDIAN).getInt();
        FakeServer.Answer answer =
                fake.answer(new String(batch, start, batch.length - start, StandardCharsets.UTF_16LE));
        List<String> labels = answer.labels() != null
                ? answer.labels()
                : Stream.concat(Stream.of("id"), answer.rows().stream().flatMap(row -> row.keySet().stream()))
                        .distinct()
                        .toList();
        ByteBuffer out = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
        out.put((byte) 0x81).putShort((short) labels.size());
        for (String label : labels) {
            out.put(hex("00000000" + "0100" + (label.equals("Id") ? "2604" : "E7401F" + COLLATION)));
            out.put((byte) label.length()).put(label.getBytes(StandardCharsets.UTF_16LE));
        }
        for (Map<String, Object> row : answer.rows()) {
            out.put((byte) 0xD1);
            labels.forEach(label -> put(out, label, row.get(label)));
        }
        out.put(hex(DONE));
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void put(ByteBuffer out, String label, Object value) {
        if (label.equals("Id")) {
            out.put((byte) Integer.BYTES).putInt(((Number) value).intValue());
        } else if (value == null) {
            out.putShort((short) -1);
        } else {
            byte[] text = value.toString().getBytes(StandardCharsets.UTF_16LE);
            out.putShort((short) text.length).put(text);
        }
    }

    private static void send(OutputStream out, byte[] message) throws IOException {
        for (int from = 0; from < message.length; from += PACKET_BYTES) {
            int size = Math.min(PACKET_BYTES, message.length - from);
            out.write(ByteBuffer.allocate(HEADER_BYTES + size)
                    .put((byte) REPLY)
                    .put((byte) (from + size == message.length ? 1 : 0))
                    .putShort((short) (HEADER_BYTES + size))
                    .putInt(0)
                    .put(message, from, size)
                    .array());
        }
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    @Override
    public void close() throws IOException {
        port.close();
    }
}
