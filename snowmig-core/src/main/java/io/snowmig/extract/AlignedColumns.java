package io.snowmig.extract;

import io.snowmig.text.TextFiles;
import io.snowmig.value.Blanks;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The columns of a file that Management Studio's "Results to File" or a plain sqlcmd wrote: padded with blanks, and marked
 * by the runs of dashes below their names.
 *
 * @param underline the number of the line of dashes
 * @param starts where each column begins
 */
record AlignedColumns(long underline, List<Integer> starts) {
    private static final Pattern UNDERLINE = Pattern.compile("-+(?: -+)+ *");
    private static final Pattern DASHES = Pattern.compile("-+");

    static Optional<AlignedColumns> in(Path file, int mostTitleLines) {
        List<AlignedColumns> found = new ArrayList<>();
        forEachLine(file, (number, text) -> {
            if (number > 1 && UNDERLINE.matcher(text).matches()) {
                found.add(new AlignedColumns(
                        number,
                        DASHES.matcher(text).results().map(MatchResult::start).toList()));
            }
            return found.isEmpty() && number <= mostTitleLines;
        });
        return found.stream().findFirst();
    }

    /** Hands over each line but the dashes, until {@code goOn} says no. */
    void read(Path file, Predicate<Line> goOn) {
        forEachLine(file, (number, text) -> number == underline || goOn.test(new Line(number, fields(text))));
    }

    /** A line that ends early, or runs over the edge of a column, has too few fields to pass for a row. */
    private List<Line.Field> fields(String text) {
        List<Line.Field> fields = new ArrayList<>();
        int from = 0;
        for (int next : Body.isAdded(text) ? List.<Integer>of() : starts.subList(1, starts.size())) {
            if (next > text.length() || text.charAt(next - 1) != ' ') {
                break;
            }
            fields.add(new Line.Field(Blanks.trimEnd(text.substring(from, next)), false));
            from = next;
        }
        fields.add(new Line.Field(Blanks.trimEnd(text.substring(from)), false));
        return fields;
    }

    private static void forEachLine(Path file, BiPredicate<Long, String> goOn) {
        try (BufferedReader lines = new BufferedReader(TextFiles.open(file))) {
            long number = 1;
            for (String text = lines.readLine(); text != null && goOn.test(number, text); text = lines.readLine()) {
                number++;
            }
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        }
    }
}
