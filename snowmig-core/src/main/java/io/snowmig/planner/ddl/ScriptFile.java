package io.snowmig.planner.ddl;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Token;
import io.snowmig.planner.estate.Assessment.Remark;
import io.snowmig.script.Flaw;
import io.snowmig.script.Splitter;
import io.snowmig.script.Tokenizer;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the statements of a file, and holds the tokens of only one at a time. */
final class ScriptFile {
    /** The result of GET_DDL, downloaded as CSV: a heading, and one quoted cell. */
    private static final Pattern DOWNLOAD = Pattern.compile("(?is)\"?GET_DDL\\([^\\n]*+\\n\"(.*)\"\\s*+");
    /** SnowSQL's own commands and file transfers, which need no semicolon. */
    private static final Set<String> OF_THE_CLIENT = Set.of("!", "PUT", "GET");

    private static final Pattern REST_OF_LINE = Pattern.compile("[^;\\n]*+");

    private ScriptFile() {}

    /** @param unread is told of something that is never closed, and so hides the rest of the file */
    static void read(SourceFile saved, Consumer<Command> reader, Consumer<Remark> unread) {
        SourceFile file = unwrapped(saved);
        int size = file.text().length();
        int offset = 0;
        while (offset < size) {
            Tokenizer tokens = new Tokenizer(file, new Span(file, offset, size), Tokenizer.Depth.OUTLINE);
            Token first = tokens.at(0);
            if (first.is(";") || first.is(Tokenizer.MARKER)) {
                offset = first.end();
            } else if (OF_THE_CLIENT.contains(first.key())) {
                Matcher line = REST_OF_LINE.matcher(file.text()).region(first.start(), size);
                offset = line.lookingAt() ? line.end() : size;
            } else {
                Splitter.Piece piece = Splitter.first(file, tokens::at);
                Command command = new Command(file, List.copyOf(tokens.first(piece.to())));
                offset = tokens.at(piece.to()).start();
                if (!command.atEnd()) {
                    reader.accept(command);
                }
                if (offset == size) {
                    tokens.flaw()
                            .or(() -> piece.flaw().filter(flaw -> piece.compound()))
                            .ifPresent(flaw -> unread.accept(remark(command, flaw)));
                }
            }
        }
    }

    private static Remark remark(Command in, Flaw flaw) {
        return new Remark(
                (in.file().path() + ":" + flaw.line() + " " + in.opening()).strip(),
                flaw.message() + ", so the rest of the file was not read.");
    }

    private static SourceFile unwrapped(SourceFile file) {
        Matcher download = DOWNLOAD.matcher(file.text());
        return download.matches()
                ? new SourceFile(file.path(), download.group(1).replace("\"\"", "\""), 2)
                : file;
    }
}
