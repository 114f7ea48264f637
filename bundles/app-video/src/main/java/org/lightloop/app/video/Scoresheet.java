package org.lightloop.app.video;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.lightloop.api.report.Figure;
import org.lightloop.datasets.CaseFigures;

/** How the videos and their stacks were called. */
record Scoresheet(List<String> actions, List<Ballot> ballots) {
  private static final int MOST_PICTURES = 12;

  Map<String, Double> metrics() {
    long videos = ballots.stream().filter(ballot -> ballot.winner() == truth(ballot)).count();
    long stacks = ballots.stream().mapToLong(ballot -> ballot.votesFor(truth(ballot))).sum();
    Map<String, Double> metrics = new LinkedHashMap<>();
    metrics.put("accuracy", videos / (double) ballots.size());
    metrics.put("stack_accuracy", stacks / ballots.stream().mapToDouble(Ballot::voters).sum());
    return metrics;
  }

  List<Figure> figures() {
    long[][] videos =
        CaseFigures.confusion(
                actions,
                ballots.stream().mapToInt(this::truth).toArray(),
                ballots.stream().mapToInt(Ballot::winner).toArray())
            .counts();
    long[][] stacks = new long[actions.size()][actions.size()];
    for (Ballot ballot : ballots) {
      long[] row = stacks[truth(ballot)];
      Arrays.setAll(row, action -> row[action] + ballot.votesFor(action));
    }
    List<Figure> figures = new ArrayList<>();
    figures.add(new Figure.Confusion("Videos", actions, videos));
    figures.add(new Figure.Confusion("Stacks", actions, stacks));
    List<List<String>> wrong =
        ballots.stream().filter(ballot -> ballot.winner() != truth(ballot)).map(this::row).toList();
    if (!wrong.isEmpty()) {
      figures.add(
          new Figure.Table(
              "Videos called wrongly",
              List.of("Video", "Called", "Votes for that", "Votes for the truth", "Stacks"),
              wrong));
    }
    figures.add(examples());
    return figures;
  }

  private int truth(Ballot ballot) {
    return actions.indexOf(ballot.video().label().action());
  }

  private List<String> row(Ballot ballot) {
    return List.of(
        ballot.video().name(),
        actions.get(ballot.winner()),
        Integer.toString(ballot.votesFor(ballot.winner())),
        Integer.toString(ballot.votesFor(truth(ballot))),
        Integer.toString(ballot.voters()));
  }

  private Figure examples() {
    Map<String, Figure.Picture> pictures = new TreeMap<>();
    for (Ballot ballot : ballots) {
      if (pictures.size() < MOST_PICTURES) {
        List<Stack> stacks = ballot.video().stacks();
        pictures.computeIfAbsent(
            ballot.video().label().action(), _ -> stacks.get(stacks.size() / 2).picture());
      }
    }
    return new Figure.Gallery(
        "An input of each action",
        List.copyOf(pictures.keySet()),
        List.of(new Figure.PictureRow("stack", List.copyOf(pictures.values()))));
  }
}
