package io.snowmig.function;

import io.snowmig.text.Resources;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The IANA names of the time zones of Windows. They are listed once, in the macro that looks them up at run time. */
final class WindowsZones {
    private static final String MACRO = "/io/snowmig/print/macros/snowmig_time_zone.sql";
    private static final Map<String, String> ZONES = load();

    private WindowsZones() {}

    static Optional<String> iana(String windowsName) {
        return Optional.ofNullable(ZONES.get(windowsName.stripTrailing().toLowerCase(Locale.ROOT)));
    }

    private static Map<String, String> load() {
        return Pattern.compile("'([^']+)', '([^']+)',")
                .matcher(Resources.read(WindowsZones.class, MACRO))
                .results()
                .collect(Collectors.toUnmodifiableMap(pair -> pair.group(1), pair -> pair.group(2)));
    }
}
