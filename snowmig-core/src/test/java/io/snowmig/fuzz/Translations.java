package io.snowmig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.dialect.Column;
import io.snowmig.dialect.Direction;
import io.snowmig.dialect.Translation;
import io.snowmig.dialect.Translator;
import io.snowmig.dialect.Upstream;
import io.snowmig.jinja.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Takes a text for a file of a dbt project, on each route. */
final class Translations {
    private static final Upstream TABLE = new Upstream() {
        @Override
        public List<Column> table(List<String> name) {
            return Stream.of(("id bigint,i bigint,n decimal(10),f double,b boolean,s string,g string,num string,"
                                    + "dt string,d date,ts timestamp_ntz,ts2 timestamp_ntz,j string,v variant")
                            .split(",", -1))
                    .map(column -> column.split(" ", -1))
                    .map(column -> new Column(column[0], column[1]))
                    .toList();
        }
    };

    private Translations() {}

    static void query(String text) {
        for (Direction direction : Direction.values()) {
            requireNoFault(new Translator(direction, false, List.of()).query(new SourceFile("input", text), TABLE));
        }
    }

    static void template(String text) {
        SourceFile file = new SourceFile("input", text);
        List<Template> macros = new ArrayList<>();
        try {
            macros.add(Template.parse(file));
        } catch (Refusal refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
        for (Direction direction : Direction.values()) {
            requireNoFault(new Translator(direction, false, macros).template(file, TABLE));
        }
    }

    private static void requireNoFault(Translation translation) {
        for (Finding finding : translation.findings()) {
            if (finding.code() == Code.INTERNAL_ERROR) {
                throw Subject.caught(finding.message());
            }
        }
    }
}
