package io.snowmig.dump;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.run.ResultFiles;
import io.snowmig.value.RowSource;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a large dump, kept from one goal for the next, since running the scripts again would take longer than
 * comparing them. They are used only while every script has the bytes that it had.
 *
 * @param basis all but the files' content that the rows depend on
 */
public record KeptRows(Path folder, List<Path> scripts, String basis) {
    private static final long LEAST_SCRIPT_BYTES = 4L << 20;
    private static final int BLOCK_BYTES = 1 << 16;

    /** @param tables in the order of their files */
    private record Index(int formatVersion, String digest, List<String> included, List<String> tables) {}

    public boolean isWorthwhile() {
        return scripts.stream().mapToLong(script -> script.toFile().length()).sum() >= LEAST_SCRIPT_BYTES;
    }

    /** By table. Empty if none are kept, or anything has changed since. */
    public Map<String, RowSource> read() {
        if (!Files.exists(index())) {
            return Map.of();
        }
        Index index = ResultFiles.read(index(), Index.class);
        Map<String, RowSource> rows = new HashMap<>();
        if (index.digest().equals(digest(index.included()))) {
            for (String table : index.tables()) {
                Path file = file(rows.size());
                rows.put(table, action -> read(file, action));
            }
        }
        return rows;
    }

    /**
     * @param included the files that the scripts take in with {@code :r}
     * @param run when the scripts began to be read. Nothing is kept if one was written since.
     */
    public void write(Set<Path> included, Map<String, RowSource> tables, Instant run) {
        ResultFiles.delete(folder);
        List<String> others = included.stream().map(Path::toString).sorted().toList();
        String digest = digest(others);
        if (Stream.concat(scripts.stream(), included.stream())
                .anyMatch(file ->
                        Instant.ofEpochMilli(file.toFile().lastModified()).isAfter(run))) {
            return;
        }
        List<String> names = new ArrayList<>();
        tables.forEach((table, rows) -> {
            write(file(names.size()), rows);
            names.add(table);
        });
        ResultFiles.writeJson(index(), new Index(1, digest, others, names));
    }

    private String digest(List<String> included) {
        MessageDigest digest = DigestUtils.updateDigest(DigestUtils.getSha256Digest(), basis);
        for (Path file :
                Stream.concat(scripts.stream(), included.stream().map(Path::of)).toList()) {
            try (InputStream bytes = Files.newInputStream(file)) {
                DigestUtils.updateDigest(digest, "\n" + file + " " + Files.size(file));
                DigestUtils.updateDigest(digest, new BufferedInputStream(bytes, BLOCK_BYTES));
            } catch (IOException e) {
                // Reading the scripts says what is wrong with it.
                return UUID.randomUUID().toString();
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Blocks of rows, each after its length. An empty block ends the file, so one that is cut short cannot be read. */
    private static void write(Path file, RowSource rows) {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        DataOutputStream values = new DataOutputStream(block);
        try (DataOutputStream out = new DataOutputStream(FileUtils.openOutputStream(file.toFile()))) {
            rows.forEach(row -> Uncheck.run(() -> {
                if (block.size() >= BLOCK_BYTES) {
                    flush(block, out);
                }
                values.writeShort(row.size());
                for (Object value : row) {
                    Encoding.write(value, values);
                }
            }));
            if (block.size() > 0) {
                flush(block, out);
            }
            flush(block, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void flush(ByteArrayOutputStream block, DataOutputStream out) throws IOException {
        out.writeInt(block.size());
        block.writeTo(out);
        block.reset();
    }

    private void read(Path file, Consumer<List<@Nullable Object>> action) {
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
            for (int size = in.readInt(); size > 0; size = in.readInt()) {
                ByteBuffer values = ByteBuffer.allocate(size);
                in.readFully(values.array());
                while (values.hasRemaining()) {
                    int width = values.getShort();
                    List<@Nullable Object> row = new ArrayList<>(width);
                    for (int column = 0; column < width; column++) {
                        row.add(Encoding.read(values));
                    }
                    action.accept(row);
                }
            }
        } catch (IOException e) {
            throw new SnowmigException(
                    "Cannot read the dump's rows in " + file + " (" + e + "). Delete " + folder + ".", e);
        }
    }

    private Path index() {
        return folder.resolve("index.json");
    }

    private Path file(int table) {
        return folder.resolve(table + ".rows");
    }
}
