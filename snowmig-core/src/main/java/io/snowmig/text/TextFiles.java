package io.snowmig.text;

import io.snowmig.diagnostic.SnowmigException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.mozilla.universalchardet.prober.CharsetProber;
import org.mozilla.universalchardet.prober.CharsetProber.ProbingState;
import org.mozilla.universalchardet.prober.UTF8Prober;

/** Reads UTF-8, UTF-16 with a byte order mark, and Windows-1252. */
public final class TextFiles {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private TextFiles() {}

    /** The file's text, without its byte order mark. Bytes that its encoding lacks fail the read. */
    public static Reader open(Path file) {
        try {
            BOMInputStream bytes = bytes(file);
            return new InputStreamReader(bytes, charset(file, bytes).newDecoder());
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static String read(Path file) {
        try (Reader reader = open(file)) {
            return IOUtils.toString(reader);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** A text in the file's encoding, with its byte order mark; in UTF-8 if that encoding lacks a character of it. */
    public static byte[] encodeLike(Path file, String text) {
        try (BOMInputStream bytes = bytes(file)) {
            Charset charset = charset(file, bytes);
            return (bytes.hasBOM() ? ByteOrderMark.UTF_BOM + text : text)
                    .getBytes(charset.newEncoder().canEncode(text) ? charset : StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static BOMInputStream bytes(Path file) throws IOException {
        return BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }

    private static Charset charset(Path file, BOMInputStream bytes) throws IOException {
        return bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : probe(file);
    }

    /** The error to show when reading the file has failed. */
    public static SnowmigException unreadable(Path file, IOException cause) {
        String reason = cause.getMessage() + ". Check that it is a file which you may read.";
        if (cause instanceof CharacterCodingException) {
            reason = "it is not text in one encoding. Save it as UTF-8.";
        } else if (cause instanceof NoSuchFileException) {
            reason = "there is no such file. Check the path.";
        } else if (cause instanceof AccessDeniedException) {
            reason = "access is denied. Check its permissions.";
        }
        return new SnowmigException("Cannot read " + file + ": " + reason, cause);
    }

    /**
     * Only the library's UTF-8 prober is asked. Full detectors take short Western files for other code pages, or read
     * only a file's start, where a dump's first accent may come last.
     */
    private static Charset probe(Path file) throws IOException {
        CharsetProber prober = new UTF8Prober();
        try (InputStream bytes = Files.newInputStream(file)) {
            byte[] block = new byte[8192];
            int length;
            while (prober.getState() == ProbingState.DETECTING && (length = bytes.read(block)) > 0) {
                boolean ascii = true;
                for (int i = 0; i < length && ascii; i++) {
                    ascii = block[i] >= 0;
                }
                // The prober is slow, and one blank tells it as much as a block of them.
                int telling = ascii ? 1 : length;
                for (int i = 0; i < telling; i++) {
                    // The prober takes some control characters, such as ESC, for signs of another encoding.
                    block[i] = block[i] >= 0 ? (byte) ' ' : block[i];
                }
                prober.handleData(block, 0, telling);
            }
        }
        float needed = prober.getState() == ProbingState.NOT_ME ? CharsetProber.SHORTCUT_THRESHOLD : 0.5f;
        return prober.getConfidence() > needed ? StandardCharsets.UTF_8 : WINDOWS_1252;
    }
}
