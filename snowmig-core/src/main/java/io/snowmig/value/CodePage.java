package io.snowmig.value;

import io.snowmig.type.Collation;
import io.snowmig.type.SqlType;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The encoding in which a text type stores its values. */
public record CodePage(Charset charset) {
    private static final CodePage UNICODE = new CodePage(StandardCharsets.UTF_16LE);
    private static final CodePage WESTERN = new CodePage(Charset.forName("windows-1252"));
    private static final Map<String, CodePage> BY_COLLATION = new ConcurrentHashMap<>();

    /** Parts of collation names, by charset. Any other collation is Western. */
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("IBM437", "SQL_.*_CP437"),
            Map.entry("IBM850", "SQL_.*_CP850"),
            Map.entry(
                    "windows-1250",
                    "SQL_.*_CP1250|ALBANIAN|BOSNIAN_LATIN|CROATIAN|CZECH|HUNGARIAN|POLISH|ROMANIAN|SERBIAN_LATIN"
                            + "|SLOVAK|SLOVENIAN|TURKMEN"),
            Map.entry("windows-1251", "SQL_.*_CP1251|(\\w+_)?CYRILLIC|BASHKIR|KAZAKH|MACEDONIAN|TATAR|UKRAINIAN|YAKUT"),
            Map.entry("windows-1253", "SQL_.*_CP1253|GREEK"),
            Map.entry("windows-1254", "SQL_.*_CP1254|TURKISH|AZERI_LATIN|UZBEK_LATIN"),
            Map.entry("windows-1255", "SQL_.*_CP1255|HEBREW"),
            Map.entry("windows-1256", "SQL_.*_CP1256|ARABIC|DARI|PERSIAN|UIGHUR|URDU"),
            Map.entry("windows-1257", "SQL_.*_CP1257|ESTONIAN|LATVIAN|LITHUANIAN"),
            Map.entry("windows-1258", "VIETNAMESE"),
            Map.entry("x-windows-874", "THAI"),
            Map.entry("windows-31j", "JAPANESE"),
            Map.entry("x-mswin-936", "CHINESE_(PRC|SIMPLIFIED)"),
            Map.entry("x-windows-949", "KOREAN"),
            Map.entry("x-windows-950", "CHINESE_(TAIWAN|TRADITIONAL|HONG_KONG)"));

    /** Characters that Windows replaces by a look-alike in code page 1252, other than by dropping an accent. */
    private static final String UNFIT = "ĐđĦħıŁłŦŧΓΘΣΦΩαβδεμπστφ‐‑−′⁄∕∞≤≥≡√";

    private static final String FIT = "ÐdHhiLlTtGTSFOaßdeµpstf---'//8===v";

    public static CodePage of(SqlType type) {
        if (type.kind().isUnicode()) {
            return UNICODE;
        }
        Collation collation = type.collationOrDefault();
        return BY_COLLATION.computeIfAbsent(collation.name(), name -> of(collation));
    }

    private static CodePage of(Collation collation) {
        if (collation.has("_UTF8")) {
            return new CodePage(StandardCharsets.UTF_8);
        }
        String name = collation.name().toUpperCase(Locale.ROOT);
        return NAMES.entrySet().stream()
                .filter(entry -> Pattern.compile(entry.getValue()).matcher(name).lookingAt())
                .map(entry -> new CodePage(Charset.forName(entry.getKey())))
                .findFirst()
                .orElse(WESTERN);
    }

    /** The text as it comes back from this code page. */
    String keep(String text) {
        if (equals(UNICODE) || isAscii(text) || charset.equals(StandardCharsets.UTF_8)) {
            return text;
        }
        CharsetEncoder encoder = charset.newEncoder();
        char[] kept = text.toCharArray();
        for (int i = 0; i < kept.length; i++) {
            if (!encoder.canEncode(kept[i])) {
                kept[i] = bestFit(kept[i]);
            }
        }
        return new String(kept);
    }

    private char bestFit(char c) {
        char base = Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0);
        if (!equals(WESTERN)) {
            if (base < 0x80 || UNFIT.indexOf(c) >= 0) {
                throw new Values.Unsupported("the best fit of '" + c + "' in " + charset + " is not known");
            }
            return '?';
        }
        int listed = UNFIT.indexOf(c);
        if (listed >= 0) {
            return FIT.charAt(listed);
        }
        if (c >= '\uff01' && c <= '\uff5e') {
            return (char) (c - '\uff01' + '!');
        }
        if ((c >= '\u2000' && c <= '\u2006') || c == '\u3000') {
            return ' ';
        }
        if (c < '\u00a0') {
            return "\u0081\u008d\u008f\u0090\u009d".indexOf(c) >= 0 ? c : '?';
        }
        return c <= '\u01f0' && base < 0x80 ? base : '?';
    }

    /** The length in the units of the type's declaration: byte pairs for Unicode, else bytes. */
    int length(String text) {
        return hasFixedWidth() || isAscii(text) ? text.length() : encode(text).length;
    }

    String cut(String text, int length) {
        String kept = text.substring(0, Math.min(text.length(), length));
        while (length(kept) > length || (!hasFixedWidth() && endsInHalfAPair(kept))) {
            kept = kept.substring(0, kept.length() - 1);
        }
        return kept;
    }

    byte[] encode(String text) {
        return text.getBytes(charset);
    }

    String decode(byte[] bytes) {
        String text = new String(bytes, charset);
        if (text.indexOf('\ufffd') >= 0) {
            throw new Values.Unsupported("bytes that are not " + charset + " text are not evaluated");
        }
        return text;
    }

    private boolean hasFixedWidth() {
        return equals(UNICODE) || equals(WESTERN);
    }

    private static boolean endsInHalfAPair(String text) {
        return !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
    }

    public static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
