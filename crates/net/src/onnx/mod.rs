//! A bot's network as one ONNX file.

mod proto;

use std::ops::Range;

use prost::Message;
use proto::{BOOL, Entry, FLOAT, Graph, INT64, Node, Opset, Tensor, Value};
use zugzwang_env::{Action, Outcome, Rank, Step, observation};

use crate::{Checkpoint, heads::Heads, model::Model, network::Network};

/// The lowest in which `Slice` takes its bounds as inputs. The lower it is, the more runtimes read it.
const OPSET: i64 = 10;
/// The version of the file format that came with that opset.
const IR_VERSION: i64 = 5;
/// The logit of an illegal action. Minus infinity would give NaN where none is legal.
const MASKED: f32 = -1e9;

impl Checkpoint {
    /// The bytes of an ONNX file that holds the network and its heads.
    pub fn to_onnx(&self) -> Vec<u8> {
        let width = self.model.heads.widths.inputs;
        let version = self.model.heads.version();
        let hand_sizes = self.trained_on().map(|trained| &trained.hand_sizes);
        let fields: Vec<_> = observation::FIELDS
            .iter()
            .filter(|field| field.offset < width)
            .collect();
        let heads = self.model.heads;
        let steps = [Step::Remark, Step::Objective];
        let last_step = steps
            .into_iter()
            .find(|&step| heads.logits(step, 0).is_some());
        let known = heads.actions(last_step.unwrap_or(Step::Card)).end;
        let actions: Vec<String> = Action::tokens().take(known).collect();
        let metadata = [
            ("observation_version", version.to_string()),
            ("observation_width", width.to_string()),
            ("observation_layout", serde_json::json!(fields).to_string()),
            ("hand_sizes", serde_json::json!(hand_sizes).to_string()),
            ("actions", serde_json::json!(actions).to_string()),
        ];
        let file = proto::Model {
            ir_version: IR_VERSION,
            producer_name: "zugzwang".into(),
            producer_version: env!("CARGO_PKG_VERSION").into(),
            graph: graph(&self.model),
            opset_import: Opset {
                domain: String::new(),
                version: OPSET,
            },
            metadata_props: metadata
                .map(|(key, value)| Entry {
                    key: key.into(),
                    value,
                })
                .into(),
        };
        file.encode_to_vec()
    }
}

fn graph(Model { network, heads, .. }: &Model) -> Graph {
    let mut graph = Graph {
        name: "zugzwang".into(),
        ..Graph::default()
    };
    let observation = Value::matrix("observation", FLOAT, heads.widths.inputs);
    graph.input.push(observation);
    let outputs = graph.network(network);

    let cards = graph.card_logits(&outputs, *heads);
    graph.distribution("probabilities", &cards, Rank::COUNT, Some("mask"));
    let odds = graph.columns(&outputs, Heads::ODDS);
    graph.distribution("odds", &odds, Outcome::COUNT, None);
    for (step, output, mask) in [
        (Step::Objective, "objective_probabilities", "objective_mask"),
        (Step::Remark, "remark_probabilities", "remark_mask"),
    ] {
        if let Some(head) = heads.logits(step, 0) {
            let logits = graph.columns(&outputs, head.clone());
            graph.distribution(output, &logits, head.len(), Some(mask));
        }
    }
    graph
}

/// Each method adds to the graph, and returns the name of the value that it made.
impl Graph {
    fn network(&mut self, network: &Network) -> String {
        let mut values = "observation".to_owned();
        for (index, layer) in network.layers().iter().enumerate() {
            if index > 0 {
                values = self.apply("Relu", &[&values]);
            }
            let rows = network.parameters[layer.weights()].chunks(layer.stride);
            let weights: Vec<f32> = rows
                .flat_map(|row| &row[..layer.outputs])
                .copied()
                .collect();
            let weights = self.floats(&[layer.inputs, layer.outputs], &weights);
            let bias = self.floats(
                &[layer.outputs],
                &network.parameters[layer.bias()][..layer.outputs],
            );
            values = self.apply("Gemm", &[&values, &weights, &bias]);
        }
        values
    }

    /// Where each objective has a card head, the observation's objective field picks one.
    fn card_logits(&mut self, outputs: &str, heads: Heads) -> String {
        let head = |objective| {
            heads
                .logits(Step::Card, objective)
                .expect("every network plays cards")
        };
        let all = self.columns(outputs, head(0).start..head(Outcome::COUNT - 1).end);
        if !heads.cards_by_objective {
            return all;
        }
        let [objectives, ranks] = [Outcome::COUNT as i64, Rank::COUNT as i64];
        let held = self.columns(
            "observation",
            observation::PLAIN_WIDTH - Outcome::COUNT..observation::PLAIN_WIDTH,
        );
        let held = self.reshape(&held, &[-1, 1, objectives]);
        let all = self.reshape(&all, &[-1, objectives, ranks]);
        let picked = self.apply("MatMul", &[&held, &all]);
        self.reshape(&picked, &[-1, ranks])
    }

    /// Makes the softmax of `logits` the output `name`, with zeros wherever the input `mask` is false.
    fn distribution(&mut self, name: &str, logits: &str, width: usize, mask: Option<&str>) {
        let input = mask.map(|mask| Value::matrix(mask, BOOL, width));
        self.input.extend(input);
        let keep = |graph: &mut Self, values: &str, otherwise| match mask {
            Some(mask) => {
                let otherwise = graph.floats(&[], &[otherwise]);
                graph.apply("Where", &[mask, values, &otherwise])
            }
            None => values.to_owned(),
        };
        let logits = keep(self, logits, MASKED);
        let chances = self.apply("Softmax", &[&logits]);
        keep(self, &chances, 0.0);
        self.node.last_mut().expect("one was just added").output = name.into();
        self.output.push(Value::matrix(name, FLOAT, width));
    }

    fn columns(&mut self, matrix: &str, columns: Range<usize>) -> String {
        let [start, end, axis] =
            [columns.start as i64, columns.end as i64, 1].map(|number| self.integers(&[number]));
        self.apply("Slice", &[matrix, &start, &end, &axis])
    }

    fn reshape(&mut self, values: &str, shape: &[i64]) -> String {
        let shape = self.integers(shape);
        self.apply("Reshape", &[values, &shape])
    }

    fn apply(&mut self, operator: &str, inputs: &[&str]) -> String {
        let input = inputs.iter().map(|&name| name.into()).collect();
        let output = format!("value{}", self.node.len());
        self.node.push(Node {
            input,
            output: output.clone(),
            op_type: operator.into(),
        });
        output
    }

    fn floats(&mut self, shape: &[usize], values: &[f32]) -> String {
        self.constant(
            FLOAT,
            shape,
            values
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        )
    }

    fn integers(&mut self, values: &[i64]) -> String {
        self.constant(
            INT64,
            &[values.len()],
            values
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        )
    }

    fn constant(&mut self, data_type: i32, shape: &[usize], raw_data: Vec<u8>) -> String {
        let name = format!("constant{}", self.initializer.len());
        let dims = shape.iter().map(|&size| size as i64);
        self.initializer.push(Tensor {
            dims: dims.collect(),
            data_type,
            name: name.clone(),
            raw_data,
        });
        name
    }
}
