package io.snowmig.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.snowmig.diagnostic.Span;
import io.snowmig.tree.Reread;
import io.snowmig.tree.Window;
import io.snowmig.type.SqlType;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CorpusTest {
    @Test
    void theConformanceSuiteHasOnlyItsOneSyntaxError() {
        List<Batch> batches = Corpus.batches(Corpus.CONFORMANCE);
        assertThat(batches.stream().filter(batch -> !batch.errors().isEmpty()))
                .extracting(batch -> Parsed.shape(batch.statements()))
                .containsExactly("[Unparsed(CREATE VIEW [dbo syntax_error])]");
        batches.forEach(batch -> assertSpansWithin(batch, batch.span()));
    }

    @Test
    void theEstatesHaveNoSyntaxError() {
        assumeTrue(Files.isDirectory(Corpus.ESTATES));
        List<Batch> batches = Corpus.batches(Corpus.ESTATES);
        assertThat(batches).isNotEmpty().flatExtracting(Batch::errors).isEmpty();
        batches.forEach(batch -> assertSpansWithin(batch, batch.span()));
    }

    private static void assertSpansWithin(Object node, Span outer) {
        if (node instanceof List<?> list) {
            list.forEach(item -> assertSpansWithin(item, outer));
        } else if (node instanceof Reread<?> part) {
            assertThat(part.released().get()).isEqualTo(part.get());
            assertSpansWithin(part.released().get(), outer);
        } else if (node instanceof Span span) {
            assertThat(span.isKnown() && span.start() >= outer.start() && span.end() <= outer.end())
                    .withFailMessage(() -> "The node at " + span + " is not within its parent at " + outer)
                    .isTrue();
        } else if (node instanceof Record record && !(node instanceof Window || node instanceof SqlType)) {
            // A named window stands after the call that uses it.
            Span own = outer;
            List<Object> children = new ArrayList<>();
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                Object value = Parsed.valueOf(component, record);
                if (value instanceof Span span) {
                    assertSpansWithin(span, outer);
                    own = span;
                } else if (!component.getName().equals("with")) {
                    children.add(value);
                }
            }
            assertSpansWithin(children, own);
        }
    }
}
