package io.snowmig.extract;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.text.TextFiles;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file's records, under one separator.
 *
 * @param spaced whether a blank follows each separator
 * @param aligned where the columns lie, if blanks align them and nothing separates them
 */
record CsvFile(
        Path path, char separator, boolean spaced, @Nullable AlignedColumns aligned) {
    /** The longest text that Snowflake holds, and so the longest field. */
    private static final int LONGEST_FIELD = 128 * 1024 * 1024;

    CsvFile(Path path, char separator, boolean spaced) {
        this(path, separator, spaced, null);
    }

    /** Hands over each record, until {@code goOn} says no. */
    void read(Predicate<Line> goOn) {
        if (aligned != null) {
            aligned.read(path, goOn);
            return;
        }
        Lines lines = new Lines(spaced);
        try (Reader text = TextFiles.open(path)) {
            Iterator<Line> records = CsvReader.builder()
                    .fieldSeparator(separator)
                    .trimWhitespacesAroundQuotes(spaced)
                    .skipEmptyLines(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .allowUnclosedQuote(false)
                    .maxBufferSize(LONGEST_FIELD)
                    .build(lines, text)
                    .iterator();
            for (Line line = next(records); line != null && goOn.test(line); ) {
                line = next(records);
            }
        } catch (IOException e) {
            throw TextFiles.unreadable(path, e);
        } catch (CsvParseException e) {
            throw error(
                    lines.number,
                    "a quoted field is not closed, or text follows its closing quote.",
                    "Quote the whole field, and double each quote inside it.");
        }
    }

    private static @Nullable Line next(Iterator<Line> records) throws IOException {
        try {
            return records.hasNext() ? records.next() : null;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    SnowmigException error(long line, String problem, String cure) {
        return new SnowmigException(path + ", line " + line + ": " + problem + " " + cure);
    }

    /** Keeps what the library's own records drop: which fields were quoted. */
    private static final class Lines extends CsvCallbackHandler<Line> {
        private final boolean spaced;
        private long number;
        private List<Line.Field> fields = List.of();

        Lines(boolean spaced) {
            this.spaced = spaced;
        }

        @Override
        protected void beginRecord(long startingLine) {
            number = startingLine;
            fields = new ArrayList<>(fields.size());
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            int gap = spaced && !quoted && !fields.isEmpty() && length > 0 && buffer[offset] == ' ' ? 1 : 0;
            fields.add(new Line.Field(new String(buffer, offset + gap, length - gap), quoted));
        }

        @Override
        protected void setEmpty() {
            fields.add(new Line.Field("", false));
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {
            throw new IllegalStateException("Extracts have no comments");
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return fields.size();
        }

        @Override
        protected Line buildRecord() {
            return new Line(number, fields);
        }
    }
}
