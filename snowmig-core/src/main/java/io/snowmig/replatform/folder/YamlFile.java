package io.snowmig.replatform.folder;

import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.script.Flaw;
import io.snowmig.yaml.Yaml;
import java.util.Optional;

/** @param root missing if the file is empty, or has a flaw */
public record YamlFile(SourceFile file, Yaml root, Optional<Flaw> flaw) {
    static YamlFile read(Contents contents, String path) {
        SourceFile file = new SourceFile(path, "");
        try {
            file = contents.read(path);
            return parse(file);
        } catch (SnowmigException e) {
            return new YamlFile(file, Yaml.MISSING, Optional.of(new Flaw(1, EtlFolder.NOT_TEXT)));
        }
    }

    public static YamlFile parse(SourceFile file) {
        try {
            Yaml root = Yaml.parse(file);
            return root.kind() == Yaml.Kind.MAPPING || root.asList().isEmpty()
                    ? new YamlFile(file, root, Optional.empty())
                    : new YamlFile(file, Yaml.MISSING, Optional.of(new Flaw(1, "dbt expects keys and values in it")));
        } catch (Refusal refusal) {
            Finding finding = refusal.finding();
            return new YamlFile(file, Yaml.MISSING, Optional.of(new Flaw(finding.line(), finding.message())));
        }
    }

    public String path() {
        return file.path();
    }

    public boolean parses() {
        return flaw.isEmpty();
    }
}
