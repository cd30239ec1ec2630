package io.snowmig.layer;

import static io.snowmig.layer.PlainNames.folded;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.naming.Naming;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The name of each object's model. Names are decided over the whole estate, so that the scope does not change them,
 * and a name that was once written is kept. Only {@link #written}, {@link #claim} and asking for a {@link Role} change the state.
 */
public final class ModelNames {
    private enum Qualifier {
        NONE,
        SCHEMA,
        DATABASE
    }

    /**
     * A model that serves an object beside its own.
     *
     * @param words what it is called if that is free
     */
    public record Role(ObjectName object, String role, String words) {
        private ObjectName key() {
            return new ObjectName(object.database(), object.schema(), object.name() + " (" + role + ")");
        }
    }

    private final Naming naming;
    private final Set<String> taken = new HashSet<>();
    private final Map<ObjectName, String> names = new HashMap<>();
    private final Map<String, ObjectName> objects = new HashMap<>();
    private final Map<ObjectName, List<String>> recorded = new LinkedHashMap<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();
    private final List<String> clashes = new ArrayList<>();

    /** @param foreign the names that the project's own models have */
    public ModelNames(List<Definition> estate, Naming naming, List<RecordedName> earlier, Collection<String> foreign) {
        this.naming = naming;
        foreign.forEach(name -> taken.add(folded(name)));
        Set<String> foreignNames = Set.copyOf(taken);
        remember(estate, earlier);
        List<Definition> unnamed = new ArrayList<>();
        for (Definition definition : estate) {
            if (Layer.of(definition.kind()).isEmpty()) {
                continue;
            }
            List<String> models = recorded.get(definition.name());
            if (models != null) {
                assign(definition, models.get(0));
                continue;
            }
            unnamed.add(definition);
            if (!foreignNames.isEmpty() && foreignNames.contains(folded(candidate(definition, Qualifier.NONE)))) {
                clashes.add(candidate(definition, Qualifier.NONE));
            }
        }
        for (Qualifier qualifier : Qualifier.values()) {
            unnamed = assignDistinct(unnamed, qualifier);
        }
        unnamed.forEach(definition -> assign(definition, numbered(candidate(definition, Qualifier.SCHEMA))));
    }

    /** The name of a table's or view's model, or of a procedure's first. */
    public String of(ObjectName object) {
        return Objects.requireNonNull(names.get(object), object.name());
    }

    /** The model that holds a table as the loads leave it. */
    public Role loaded(ObjectName table) {
        return new Role(table, "loaded", Layer.BRONZE.stem(of(table)));
    }

    /** The same each time, once it has been asked for. */
    public String of(Role role) {
        List<String> earlier = recorded.get(role.key());
        return names.computeIfAbsent(
                role.key(), key -> earlier != null ? earlier.get(0) : claim(Layer.GOLD, role.words()));
    }

    /** Records the model's name, and gives it. */
    public String written(Role role) {
        String name = of(role);
        written(role.key(), 1);
        return name;
    }

    /** A loaded table's model has the name of its bronze model, without the prefix. */
    public Optional<ObjectName> objectOf(String model) {
        return Optional.ofNullable(objects.getOrDefault(model, objects.get(Layer.BRONZE.prefix() + model)));
    }

    /** Names that an object would have had, if the project had no model of that name. */
    public List<String> clashes() {
        return List.copyOf(clashes);
    }

    /** Whether a model was ever written for the object. */
    public boolean isRecorded(ObjectName object) {
        return recorded.containsKey(object);
    }

    /** Records that the object has this many models, and gives their names: {@code report}, {@code report_2}. */
    public List<String> written(ObjectName object, int count) {
        List<String> models = recorded.computeIfAbsent(object, key -> new ArrayList<>(List.of(of(key))));
        while (models.size() < count) {
            models.add(numbered(models.get(0) + "_" + (models.size() + 1)));
        }
        return List.copyOf(models.subList(0, count));
    }

    /** A free name for a model that stands for no object. It is not recorded: the caller keeps it. */
    public String claim(Layer layer, String words) {
        return numbered(PlainNames.of(layer.prefix(), words, Naming.PRESERVE));
    }

    public List<RecordedName> records() {
        List<RecordedName> records = new ArrayList<>();
        recorded.forEach((object, models) ->
                records.add(new RecordedName(object.database(), object.schema(), object.name(), List.copyOf(models))));
        records.sort(Comparator.comparing(entry -> entry.models().get(0)));
        return records;
    }

    /** A dump may gain or lose its USE line, so a lone database is the same one whatever it is called. */
    private void remember(List<Definition> estate, List<RecordedName> earlier) {
        Set<String> databases = estate.stream()
                .filter(definition -> Layer.of(definition.kind()).isPresent())
                .map(definition -> definition.name().database())
                .collect(Collectors.toSet());
        boolean lone = databases.size() == 1
                && earlier.stream().map(RecordedName::database).distinct().count() == 1;
        for (RecordedName entry : earlier) {
            String database = lone ? databases.iterator().next() : entry.database();
            recorded.put(new ObjectName(database, entry.schema(), entry.name()), new ArrayList<>(entry.models()));
            entry.models().forEach(model -> taken.add(folded(model)));
        }
    }

    /** Names the objects that are alone in wanting a free name, and returns the others. */
    private List<Definition> assignDistinct(List<Definition> definitions, Qualifier qualifier) {
        record Wish(Definition definition, String model) {}
        Map<String, List<Wish>> rivals = new LinkedHashMap<>();
        for (Definition definition : definitions) {
            Wish wish = new Wish(definition, candidate(definition, qualifier));
            rivals.computeIfAbsent(folded(wish.model()), key -> new ArrayList<>(1))
                    .add(wish);
        }
        List<Definition> left = new ArrayList<>();
        rivals.forEach((name, group) -> {
            if (group.size() == 1 && taken.add(name)) {
                assign(group.get(0).definition(), group.get(0).model());
            } else {
                group.forEach(wish -> left.add(wish.definition()));
            }
        });
        return left;
    }

    private String candidate(Definition definition, Qualifier qualifier) {
        ObjectName object = definition.name();
        String words = switch (qualifier) {
            case NONE -> object.name();
            case SCHEMA -> object.schema() + " " + object.name();
            case DATABASE -> object.database() + " " + object.schema() + " " + object.name();
        };
        return PlainNames.of(Layer.of(definition.kind()).orElseThrow().prefix(), words, naming);
    }

    private String numbered(String wanted) {
        String name = wanted;
        while (!taken.add(folded(name))) {
            name = wanted + "_" + (1 + lastNumbers.merge(folded(wanted), 1, Integer::sum));
        }
        return name;
    }

    private void assign(Definition definition, String model) {
        names.put(definition.name(), model);
        objects.put(model, definition.name());
    }
}
