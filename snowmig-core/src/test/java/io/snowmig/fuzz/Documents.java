package io.snowmig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.edit.Edits;
import io.snowmig.extract.ExtractSettings;
import io.snowmig.extract.ExtractWriter;
import io.snowmig.extract.Extracts;
import io.snowmig.result.ModelColumn;
import io.snowmig.value.Columns;
import io.snowmig.yaml.Yaml;
import io.snowmig.yaml.YamlEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Takes a text for a file of YAML, or for an extract. */
final class Documents {
    private static final List<ModelColumn> COLUMNS = Columns.of(
            "Id int!",
            "Name nvarchar(9)",
            "Price money",
            "Day date",
            "At datetimeoffset(3)",
            "Ratio float",
            "Flag bit",
            "Hash varbinary(4)",
            "Seen datetime",
            "Span time(7)");

    private Documents() {}

    /** Each node lies within the text, and each edit leaves YAML that reads. */
    static void editYaml(String text) {
        Yaml root;
        try {
            root = Yaml.parse(new SourceFile("input", text));
        } catch (Refusal refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
            return;
        }
        root.value();
        visit(root, text);
    }

    private static void visit(Yaml node, String text) {
        assertThat(node.span().end()).isBetween(node.span().start(), text.length());
        if (node.style() == Yaml.Style.ALIAS) {
            return;
        }
        if (node.kind() == Yaml.Kind.SCALAR) {
            Edits.apply(text, List.of(YamlEdits.set(node, "a: b")));
        } else if (node.kind() == Yaml.Kind.MAPPING) {
            Edits.apply(text, List.of(YamlEdits.add(node, "added", "1")));
            Edits.apply(text, YamlEdits.remove(node, entry -> entry.key().text().length() % 2 == 0));
        } else if (node.kind() == Yaml.Kind.SEQUENCE) {
            Edits.apply(text, List.of(YamlEdits.append(node, "added")));
            Edits.apply(text, YamlEdits.removeItems(node, item -> item.text().length() % 2 == 0));
        }
        node.own().forEach(entry -> visit(entry.value(), text));
        node.items().forEach(item -> visit(item, text));
    }

    /** What is read is written so that it reads the same. */
    static void readExtract(String text, Path scratch) throws IOException {
        Path folder = Files.createDirectories(scratch.resolve("extracts"));
        Files.writeString(folder.resolve("dbo.T.csv"), text);
        List<List<Object>> rows;
        try {
            rows = Columns.rows(Extracts.in(folder, ExtractSettings.DEFAULT)
                    .find("dbo.T", COLUMNS)
                    .orElseThrow());
        } catch (SnowmigException refusal) {
            assertThat(refusal.getMessage()).contains("dbo.T.csv");
            return;
        }
        ExtractWriter.write(folder, "dbo.Copy", COLUMNS, rows::forEach);
        assertThat(Columns.rows(Extracts.in(folder, ExtractSettings.DEFAULT)
                        .find("dbo.Copy", COLUMNS)
                        .orElseThrow()))
                .isEqualTo(rows);
    }
}
