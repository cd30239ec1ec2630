package io.snowmig.edit;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.DeltaType;
import com.github.difflib.patch.Patch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes unified diffs that {@code git apply} and {@code patch -p1} take. */
public final class Patches {
    private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)");
    private static final int CONTEXT_LINES = 3;

    private Patches() {}

    /**
     * One file's part of a patch; empty if the texts are equal. Line ends are kept as they are.
     *
     * @param before null if the file is new
     * @param after null if the file is removed
     */
    public static String of(String path, @Nullable String before, @Nullable String after) {
        List<String> original = lines(before);
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff(
                before == null ? null : "a/" + path,
                after == null ? null : "b/" + path,
                original,
                diff(original, lines(after)),
                CONTEXT_LINES);
        StringBuilder patch = new StringBuilder();
        for (int i = 0; i < diff.size(); i++) {
            String line = diff.get(i);
            if (i < 2) {
                // The tab tells where a name with blanks ends.
                patch.append(line).append(line.indexOf(' ', 4) > 0 ? "\t\n" : "\n");
            } else if (line.startsWith("@@")) {
                patch.append(line).append('\n');
            } else {
                patch.append(line).append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
            }
        }
        return patch.toString();
    }

    /** The library's time grows with the square of the lines that differ, so it is shown only those that both have. */
    private static Patch<String> diff(List<String> before, List<String> after) {
        List<Integer> left = placesOfShared(before, after);
        List<Integer> right = placesOfShared(after, before);
        Patch<String> shared = DiffUtils.diff(
                left.stream().map(before::get).toList(),
                right.stream().map(after::get).toList(),
                true);
        Patch<String> patch = new Patch<>();
        int from = 0;
        int to = 0;
        for (AbstractDelta<String> run : shared.getDeltas()) {
            for (int i = 0;
                    run.getType() == DeltaType.EQUAL && i < run.getSource().size();
                    i++) {
                int keptFrom = left.get(run.getSource().getPosition() + i);
                int keptTo = right.get(run.getTarget().getPosition() + i);
                change(
                        patch,
                        new Chunk<>(from, before.subList(from, keptFrom)),
                        new Chunk<>(to, after.subList(to, keptTo)));
                from = keptFrom + 1;
                to = keptTo + 1;
            }
        }
        change(
                patch,
                new Chunk<>(from, before.subList(from, before.size())),
                new Chunk<>(to, after.subList(to, after.size())));
        return patch;
    }

    private static List<Integer> placesOfShared(List<String> lines, List<String> others) {
        Set<String> known = new HashSet<>(others);
        return IntStream.range(0, lines.size())
                .filter(place -> known.contains(lines.get(place)))
                .boxed()
                .toList();
    }

    private static void change(Patch<String> patch, Chunk<String> removed, Chunk<String> added) {
        if (removed.size() + added.size() > 0) {
            patch.addDelta(new ChangeDelta<>(removed, added));
        }
    }

    private static List<String> lines(@Nullable String text) {
        return text == null || text.isEmpty()
                ? List.of()
                : AFTER_LINE_END.splitAsStream(text).toList();
    }
}
