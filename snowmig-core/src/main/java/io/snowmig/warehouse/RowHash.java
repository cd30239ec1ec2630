package io.snowmig.warehouse;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The hash of a row, which Java, Snowflake and SQL Server all compute alike. */
public final class RowHash {
    private static final long LIMIT = 1L << 56;
    private static final ThreadLocal<RowHash> OF_THREAD = ThreadLocal.withInitial(RowHash::new);
    private static final int MD5_BYTES = 16;
    private static final int LONGEST_PREFIX = 11;

    private final MessageDigest md5 = md5();

    /** MD5 is much quicker on one run of bytes than on many short ones. */
    private final ByteBuffer pending = ByteBuffer.allocate(4096);

    private RowHash() {}

    /** The last 56 bits of the MD5 of the fields, each written so that no value can imitate a separator or a NULL. */
    public static long of(List<@Nullable String> fields) {
        return ofValues(fields);
    }

    /** Of values as they were read. Summed over rows, it tells whether a source gives the same rows again. */
    public static long ofValues(List<? extends @Nullable Object> row) {
        RowHash hash = OF_THREAD.get();
        hash.pending.clear();
        hash.md5.reset();
        for (Object value : row) {
            hash.add(value == null ? null : StoredType.text(value));
        }
        hash.flush();
        return ByteBuffer.wrap(hash.md5.digest()).getLong(MD5_BYTES - Long.BYTES) & (LIMIT - 1);
    }

    private void add(@Nullable String field) {
        if (pending.remaining() < LONGEST_PREFIX) {
            flush();
        }
        if (field == null) {
            pending.put((byte) 'N');
            return;
        }
        boolean whole = isWellFormed(field);
        // UTF-8 would make half a surrogate pair into a question mark, which it must not pass for.
        byte[] bytes = (whole ? field : Arrays.toString(field.chars().toArray())).getBytes(StandardCharsets.UTF_8);
        addDigits(bytes.length);
        pending.put((byte) (whole ? ':' : '!'));
        if (bytes.length <= pending.remaining()) {
            pending.put(bytes);
        } else {
            flush();
            md5.update(bytes);
        }
    }

    private void addDigits(int number) {
        if (number >= 10) {
            addDigits(number / 10);
        }
        pending.put((byte) ('0' + number % 10));
    }

    private void flush() {
        md5.update(pending.array(), 0, pending.position());
        pending.clear();
    }

    /** The same hash in Snowflake's SQL, of expressions that are texts. */
    public static String sql(List<String> texts) {
        String row = texts.stream()
                .map(text -> "coalesce(octet_length(" + text + ")::varchar || ':' || " + text + ", 'N')")
                .collect(Collectors.joining(", "));
        // CONCAT, since a chain of hundreds of || is a tree too deep for some parsers.
        return "mod(md5_number_lower64(" + (texts.isEmpty() ? "''" : "concat(" + row + ")") + "), " + LIMIT + ")";
    }

    private static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return StandardCharsets.UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    private static MessageDigest md5() {
        try {
            return MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java runtime has no MD5", e);
        }
    }
}
